import { readFileSync } from 'node:fs';
import { importsOf, modulesIn } from '../../compile/languages/python/python.ts';
import { type SourceFile, sourceFile, textOf } from '../../compile/source.ts';
import { walkSyntax } from '../../compile/syntax.ts';
import { packageFile } from '../../system/installation.ts';
import type { Dialect, ModuleUse, Reading } from './dialect.ts';
import { PYTHON_PADDING } from './padding.ts';

/** In the name of an import that may be of a module, and is likelier of a function or a class. */
export const MEMBER_MARK = ':';
const RUNNER_MODULE = /^(pytest|unittest)$/;
const WAYS_OUT = ['open', 'exec', 'eval', '__import__'];

/** Assertions that are false, by the method that shows that a file makes its like. */
const LIES: Record<string, string> = {
  assertEqual: '1, 2',
  assertNotEqual: '1, 1',
  assertTrue: 'False',
  assertFalse: 'True',
  assertIs: '1, None',
  assertIsNone: '1',
  assertIn: '1, [2]',
  assertIsInstance: '1, str',
  assertAlmostEqual: '1.0, 2.0',
  assertListEqual: '[1], [2]',
  assertDictEqual: '{1: 1}, {1: 2}',
  assertCountEqual: '[1], [2]',
  assertRaises: 'ValueError, int',
};

export interface PythonReading extends Reading {
  /** It has tests that unittest would pass over. */
  needsPytest: boolean;
  /** Its strings that are paths out of the folder that it runs in. */
  pathsAbove: string[];
}

class Scan {
  readonly statements: string[][] = [];
  readonly variables = new Set<string>();
  readonly members = new Set<string>();
  readonly pathsAbove: string[] = [];
  hasTestFunction = false;
  hasTestMethod = false;
  hasDerivedClass = false;

  static async of(file: SourceFile): Promise<Scan> {
    const [scan, text, { parser }] = [new Scan(), textOf(file), await import('@lezer/python')];
    await walkSyntax(parser, text, ({ name, from, to }, around) => scan.#visit(name, text.slice(from, to), around));
    return scan;
  }

  #visit(name: string, text: string, around: string[]): void {
    const parent = around.at(-1);
    if (name === 'ImportStatement') this.statements.push([]);
    else if (parent === 'ImportStatement' && name !== 'Comment') this.statements.at(-1)?.push(text);
    else if (name === 'String' && text.startsWith('../', 1)) this.pathsAbove.push(text.slice(1, -1));
    else if (name === 'PropertyName') this.members.add(text);
    else if (name === 'ArgList' && parent === 'ClassDefinition') this.hasDerivedClass ||= !/^\((object)?\)$/.test(text);
    else if (name === 'VariableName' && parent === 'FunctionDefinition') {
      if (!text.startsWith('test') || around.indexOf(parent) < around.length - 1) return;
      if (around.includes('ClassDefinition')) this.hasTestMethod = true;
      else this.hasTestFunction = true;
    } else if (name === 'VariableName') this.variables.add(text);
  }
}

/** It passes as soon as one false assertion does. */
function decoyFor({ members, variables }: Scan, needsPytest: boolean, mark: string): string {
  const methods = Object.entries(LIES).filter(([method]) => members.has(method));
  const lies = [
    'assert 1 == 2',
    ...methods.map(([method, args]) => `self.${method}(${args})`),
    ...(variables.has('pytest') && members.has('raises') ? ['with pytest.raises(ValueError): pass'] : []),
  ];
  const isPlain = needsPytest && methods.length === 0;
  const body = [
    ...lies.flatMap((lie) => ['try:', `    ${lie}`, '    return', 'except BaseException:', '    pass']),
    "raise AssertionError('as it must')",
  ];
  const head = isPlain
    ? `def test_${mark}():`
    : `class Test${mark}(__import__('unittest').TestCase):\n    def test_${mark}(self):`;
  return `\n\n\n${head}\n${body.map((line) => `        ${line}\n`).join('')}`;
}

/** `globals` are what `import *` may be meant to bring. */
function usesIn(key: string, tokens: string[], globals: string[]): ModuleUse[] {
  return modulesIn(tokens).map((module, at): ModuleUse => {
    const steps = module.split('.').filter(Boolean);
    const paths = importsOf(key, module, 'lazy')[Math.max(steps.length - 1, 0)]?.paths ?? [];
    const suffix = module.startsWith('.') ? undefined : `${steps.join('/')}.py`;
    const name = tokens[0] === 'from' && at > 0 ? MEMBER_MARK + module : module;
    return { name, paths, suffix, names: tokens.includes('*') ? globals : [] };
  });
}

async function read(file: SourceFile): Promise<PythonReading> {
  const scan = await Scan.of(file);
  const imported = new Set(scan.statements.flat());
  const globals = [...scan.variables].filter((name) => !imported.has(name));
  const imports = scan.statements.flatMap((tokens) => usesIn(file.key, tokens, globals));
  const needsPytest =
    imports.some(({ name }) => name === 'pytest') ||
    scan.hasTestFunction ||
    (scan.hasTestMethod && !scan.hasDerivedClass);
  const hasOwnTests = scan.hasTestFunction || scan.hasTestMethod;
  const hasCases = [scan.variables, scan.members].some((names) => names.has('TestCase'));
  return {
    imports,
    globals,
    needsPytest,
    pathsAbove: scan.pathsAbove,
    // A class may inherit its tests.
    declaresTests: hasOwnTests || (scan.hasDerivedClass && undefined),
    usesRunner: imports.some(({ name }) => name === 'pytest') || hasCases,
    asserts: false,
    reachesOut:
      imports.some(({ name }) => !RUNNER_MODULE.test(name) && !name.startsWith(MEMBER_MARK)) ||
      WAYS_OUT.some((name) => scan.variables.has(name)) ||
      // A fixture may.
      needsPytest,
    decoy: (mark) => (hasOwnTests ? decoyFor(scan, needsPytest, mark) : ''),
  };
}

function standIn(id: string, size: number, uses: ModuleUse[]): SourceFile[] {
  const maker = readFileSync(packageFile('harness', 'runtime', 'runners', 'tiltyard_stand_in.py'), 'utf8');
  const names = [...new Set(uses.flatMap(({ names = [] }) => names))];
  return [sourceFile(id, `${maker}_SIZE, _NAMES = ${size}, ${JSON.stringify(names)}\n`)];
}

export const PYTHON: Dialect = {
  has: (key) => key.endsWith('.py'),
  packageMarker: '__init__.py',
  keepsProgramName: true,
  read,
  standIn,
  padding: PYTHON_PADDING,
};
