// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the examples are code.
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { parseAst } from 'vitest/node';
import { commandLineReader } from '../harness/cli/reader.ts';
import { OPTION_NAMES } from '../harness/model/reader.ts';
import { ROOT } from './support/cli.ts';
import { filesUnder } from './support/workspace.ts';

const OUTSIDE_CORE = /^(cli|library|runtime|authoring)\/|^index\.ts$/;
const FLAGS = OPTION_NAMES.map((name) => String(commandLineReader('/').option(name)));
const FLAG = new RegExp(`(^|[ (])(${FLAGS.join('|')}|--no-teams)(?![\\w=-])`);

/** Every node of some code, with the nodes around it. */
function nodesOf(code) {
  const found = [];
  const visit = (node, around) => {
    if (node?.type) found.push({ node, around });
    for (const child of Object.values(node ?? {}))
      if (typeof child === 'object') visit(child, node.type ? [...around, node] : around);
  };
  visit(parseAst(transformSync(code, { loader: 'ts' }).code), []);
  return found;
}

const calls = (node, name) => node.type === 'CallExpression' && node.callee.name === name;
const isError = (node) => node.type === 'NewExpression' && /^(Input|Judge)Error$/.test(node.callee.name);
const isUntagged = (node, parent) => node.type === 'TemplateLiteral' && parent.type !== 'TaggedTemplateExpression';
const isPhrase = (node) =>
  node.tag?.name === 'phrase' || ['thePath', 'thePaths', 'theOption'].some((name) => calls(node, name));
const textOf = (node) =>
  node.type === 'TemplateLiteral' ? node.quasis.map(({ value }) => value.cooked).join('X') : node.value;

const isWorded = ({ node, around }) =>
  node.name === 'shownPath' || (isUntagged(node, around.at(-1)) && node.expressions.some(isPhrase));

/** Whether the declaration that a name stands for is one that `isWorded`. */
function isWordedEarlier({ node, around }, nodes) {
  if (node.type !== 'Identifier' || around.at(-1).property === node) return false;
  return nodes.some((each) => {
    const at = each.around.findLastIndex(({ type }) => type === 'VariableDeclarator');
    return each.around[at]?.id.name === node.name && around.includes(each.around[at - 2]) && isWorded(each);
  });
}

const RULES = [
  {
    rule: 'reads the working directory',
    examples: ['process.cwd()', 'resolve(path)', "isInside('.', path)"],
    // The environment's folders are relative to the process, if to anything.
    except: ['system/cache/store.ts', 'compile/toolchain/find.ts'],
    breaks: ({ node, around }) =>
      (node.object?.name === 'process' && node.property.name === 'cwd') ||
      (calls(node, 'resolve') &&
        node.arguments.length === 1 &&
        node.arguments[0].type !== 'SpreadElement' &&
        !around.some(({ callee }) => callee?.name === 'Promise')) ||
      (['isInside', 'relative', 'resolve'].some((name) => calls(node, name)) && node.arguments[0]?.value === '.'),
  },
  {
    rule: 'words an option as a flag',
    examples: ["say('Or give --time-limit.')", 'say(`${a} needs --layout plain`)'],
    except: [],
    // A whole command is the same for every reader.
    breaks: ({ node }) =>
      typeof textOf(node) === 'string' &&
      /\w \w/.test(textOf(node)) &&
      FLAG.test(textOf(node).replace(/tiltyard( \w+)* --\S+/g, '')),
  },
  {
    rule: 'words a path or an option inside an error',
    examples: [
      "new InputError('not-found', shownPath(a), '')",
      "new JudgeError('judge-failed', `No ${thePath(a)}`)",
      "const shown = shownPath(a); new JudgeError('judge-failed', phrase`No ${shown}`)",
      "const fix = `Give ${theOption('seed')}`; new InputError('bad-usage', 'No', fix)",
    ],
    except: [],
    breaks: (each, _, nodes) => each.around.some(isError) && (isWorded(each) || isWordedEarlier(each, nodes)),
  },
  {
    rule: 'words a phrase as its module loads, when there is no reader',
    examples: ["export const A = `Give ${theOption('seed')}`", "export const A = 'a' + phrase`b`"],
    except: [],
    breaks: ({ node, around }) =>
      isPhrase(node) &&
      !around.some(({ type }) => /Function|Class/.test(type)) &&
      (around.at(-1).type === 'BinaryExpression' || isUntagged(around.at(-1), around.at(-2))),
  },
];

const core = Object.entries(filesUnder(join(ROOT, 'harness')))
  .filter(([file]) => file.endsWith('.ts') && !file.endsWith('.d.ts') && !OUTSIDE_CORE.test(file))
  .map(([file, code]) => ({ file, nodes: nodesOf(code) }));

test.each(RULES)('nothing in the core $rule', ({ examples, except, breaks }) => {
  expect(examples.filter((code) => !nodesOf(code).some(breaks))).toEqual([]);
  expect(
    core.filter(({ file, nodes }) => !except.includes(file) && nodes.some(breaks)).map(({ file }) => file),
  ).toEqual([]);
});
