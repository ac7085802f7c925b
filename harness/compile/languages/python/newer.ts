import { createRequire } from 'node:module';
import { quietly } from '../../../system/quietly.ts';
import { type Addition, additionsAfter, type FailedBuild, tooOld } from '../../newer-names.ts';
import type { Lack } from '../../program.ts';
import { codeOf, extensionOf, type SourceFile, textOf, wordsIn } from '../../source.ts';

type Ruff = typeof import('@astral-sh/ruff-wasm-nodejs');
type RuffFinding = import('@astral-sh/ruff-wasm-nodejs').Diagnostic;

const RUFF = '@astral-sh/ruff-wasm-nodejs';
/** The minor versions that Ruff knows. */
const KNOWN = { oldest: 7, newest: 15 };
const UNDEFINED_NAME = 'F821';

/** Syntax errors and undefined names. Nothing if the source is too deeply nested for Ruff. */
function findingsIn(text: string, minor: number): RuffFinding[] | undefined {
  const load = createRequire(import.meta.url);
  const { Workspace, PositionEncoding }: Ruff = load(RUFF);
  const settings = { 'target-version': `py3${minor}`, lint: { select: [UNDEFINED_NAME] } };
  const workspace = new Workspace(settings, PositionEncoding.Utf16);
  const findings = quietly(() => workspace.check(text));
  // An overflow leaves its memory in any state, so the next program gets a new Ruff.
  if (findings) workspace.free();
  else delete load.cache[load.resolve(RUFF)];
  return findings;
}

/** The first version in which the file has no syntax error, and the lines that are at fault here have no fault at all. */
function versionFor(file: SourceFile, present: number, isCause: (finding: RuffFinding) => boolean): Lack | undefined {
  const [cause, ...others] = findingsIn(textOf(file), present)?.filter(isCause) ?? [];
  const rows = [cause, ...others].map((each) => each?.start_location.row);
  const isFault = ({ code, start_location }: RuffFinding): boolean =>
    code !== UNDEFINED_NAME || rows.includes(start_location.row);
  for (let minor = present + 1; cause && minor <= KNOWN.newest; minor++) {
    if (findingsIn(textOf(file), minor)?.some(isFault) !== false) continue;
    const feature = cause.code === UNDEFINED_NAME ? 'a name ahead of its definition' : 'syntax';
    return tooOld(`${feature} (${file.path}:${rows[0]})`, 'Python', `3.${minor}`, `3.${present}`);
  }
  return undefined;
}

/** For each error, whether an addition is what it misses. */
function missedBy(error: string, code: string): ((addition: Addition) => boolean) | undefined {
  const words = wordsIn(code);
  // A class or function of the program's own may have the name of a standard one.
  const isOwn = (name: string): boolean => new RegExp(`\\b(class|def) ${name.split(/\W/)[0]}\\b`).test(code);
  const is = (owner: string, name = '') => {
    return (each: Addition) => each.owner === owner && each.name === name;
  };
  const signs: [RegExp, (first: string, second: string) => (addition: Addition) => boolean][] = [
    [/No module named '([\w.]+)'/, (module) => is('import', module)],
    [
      /cannot import name '(\w+)' from '([\w.]+)'/,
      (name, module) => (each) => is(module, name)(each) || is('import', `${module}.${name}`)(each),
    ],
    [
      /module '([\w.]+)' has no attribute '(\w+)'/,
      (module, name) => is(module.replace(/^(posix|nt)path$/, 'os.path'), name),
    ],
    [
      /'(?:[\w.]+\.)?(\w+)' (?:object )?has no attribute '(\w+)'/,
      (type, name) => (each) => is(`class:${type}`, name)(each) && !isOwn(type),
    ],
    [
      /name '(\w+)' is not defined/,
      (name) => (each) =>
        each.name === name && (each.owner === 'builtins' || code.includes(`from ${each.owner} import *`)),
    ],
    [
      /([\w.]+?)(?:\.__(?:init|new)__)?\(\) got an unexpected keyword argument '(\w+)'/,
      (callee, keyword) => (each) => is(`${callee}()`, keyword)(each) && !isOwn(callee),
    ],
    [/'(\w+)' is an invalid keyword argument for ([\w.]+\(\))/, (keyword, callee) => is(callee, keyword)],
    [/([\w.]+\(\)) takes no keyword arguments/, (callee) => (each) => each.owner === callee && words.has(each.name)],
  ];
  for (const [sign, missed] of signs) {
    const [match, first = '', second = ''] = sign.exec(error) ?? [];
    if (match) return missed(first, second);
  }
  return undefined;
}

function labelOf({ owner, name }: Addition): string {
  if (owner.endsWith('()')) return `${owner.slice(0, -1)}${name}=)`;
  return owner === 'import' || owner === 'builtins' ? name : `${owner.replace('class:', '')}.${name}`;
}

/** What the syntax check or the program failed for, if that is the age of this Python. */
export function newerPythonFor(text: string, build: FailedBuild): Lack | undefined {
  const present = Number(/^Python 3\.(\d+)/.exec(build.toolchain.version)?.[1]);
  if (!(present >= KNOWN.oldest && present < KNOWN.newest)) return undefined;
  const files = codeOf({ name: '', files: build.stage.files }).filter(({ key }) => extensionOf(key).startsWith('.py'));
  const error = text.split('\n').findLast((line) => /Error: |has no attribute|is not defined/.test(line)) ?? '';
  const isMissed = missedBy(error.slice(0, 500), files.map(textOf).join('\n'));
  const found = isMissed && additionsAfter('python', `3.${present}`).find(isMissed);
  if (found) return tooOld(labelOf(found), 'Python', found.version, `3.${present}`);

  const [, kind, name] = /^(SyntaxError|NameError): (?:name '(\w+)')?/.exec(error) ?? [];
  const place = kind ? build.locate(text) : undefined;
  const file = files.find(({ path }) => path === place?.file);
  // From 3.14, an annotation may name what is defined later.
  const isCause = ({ code, message }: RuffFinding): boolean =>
    kind === 'SyntaxError' ? code !== UNDEFINED_NAME : code === UNDEFINED_NAME && message.includes(`\`${name}\``);
  return file && versionFor(file, present, isCause);
}
