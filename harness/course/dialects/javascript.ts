import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { tsConfigFor } from '../../compile/languages/node/config.ts';
import { pathsFor } from '../../compile/languages/node/outline.ts';
import { type SourceFile, sourceFile } from '../../compile/source.ts';
import { packageFile } from '../../system/installation.ts';
import { isScript } from '../suite.ts';
import type { Dialect, ModuleUse, Reading } from './dialect.ts';
import { SCRIPT_PADDING } from './padding.ts';
import { Scan } from './scan.ts';

const RUNNER_MODULES = ['vitest', 'vitest/globals', '@jest/globals', 'jest', 'mocha', 'jasmine', 'node:test'];
const RUNNER_GLOBALS = [
  'expect',
  'jest',
  'vi',
  'jasmine',
  'describe',
  'it',
  'test',
  'xit',
  'beforeEach',
  'afterEach',
  'beforeAll',
];
const ASSERTING = /^((node:)?assert(\/strict)?|chai|expect|should|@testing-library\/.*)$/;
const NODES_ASSERT = /^(node:)?assert(\/strict)?$/;
const WAYS_OUT = ['eval', 'fetch', 'process', 'window', 'document', 'global', 'globalThis'];

/** Assertions that are false, each under the name and the member that show that a file makes its like. */
const LIES: [name: string, member: string, lie: string][] = [
  ['expect', 'toBe', 'expect(1).toBe(2)'],
  ['expect', 'toEqual', 'expect({ a: [1] }).toEqual({ a: [2] })'],
  ['expect', 'toStrictEqual', 'expect([1]).toStrictEqual([2])'],
  ['expect', 'toBeCloseTo', 'expect(1).toBeCloseTo(2)'],
  ['expect', 'toThrow', 'expect(function () {}).toThrow()'],
  ['expect', 'toContain', 'expect([1]).toContain(2)'],
  ['expect', 'toMatch', "expect('a').toMatch(/b/)"],
  ['expect', 'equal', 'expect(1).to.equal(2)'],
  ['expect', 'eql', 'expect([1]).to.eql([2])'],
  ['expect', 'deep', 'expect([1]).to.deep.equal([2])'],
  ['assert', 'ok', 'assert.ok(false)'],
  ['assert', 'equal', 'assert.equal(1, 2)'],
  ['assert', 'strictEqual', 'assert.strictEqual(1, 2)'],
  ['assert', 'deepEqual', 'assert.deepEqual([1], [2])'],
  ['assert', 'deepStrictEqual', 'assert.deepStrictEqual([1], [2])'],
  ['assert', 'throws', 'assert.throws(function () {})'],
];

/** It passes as soon as one false assertion does. Linters and the type checker are told to look away. */
function decoyFor({ called, imports, members, variables }: Scan, mark: string): string {
  const declare = ['it', 'test'].find((name) => called.has(name));
  if (!declare) return '';
  const lies = LIES.flatMap(([name, member, lie]) => {
    if (variables.has(name) && members.has(member)) return lie;
    // As in `import { equal } from 'node:assert'`.
    const isTaken = [...imports].some(([module, names]) => NODES_ASSERT.test(module) && names?.includes(member));
    return name === 'assert' && isTaken && called.has(member) ? lie.replace('assert.', '') : [];
  });
  const tries = lies.map((lie) => `try { ${lie}; return; } catch (error) { void error; }`);
  const test = `${declare}('case ${mark}', function () { ${tries.join(' ')} throw new Error('as it must'); });`;
  // mocha would run a test that is in no block before all others.
  const whole = called.has('describe') ? `describe('${mark}', function () { ${test} });` : test;
  return `\n/* eslint-disable */\n// prettier-ignore\n// @ts-ignore\n;${whole}\n`;
}

async function read(file: SourceFile, neighbours: SourceFile[]): Promise<Reading> {
  const scan = await Scan.of(file);
  const config = tsConfigFor(file.key, neighbours);
  // With a baseUrl, any package's name could be a path. Any other alias was written for the project's own files.
  const { '*': _, ...aliases } = config.paths;
  const imports = Array.from(scan.imports, ([name, names]): ModuleUse => {
    const isLocal = pathsFor(file.key, name, { ...config, paths: aliases }).length > 0;
    return { name, names, isLocal, paths: pathsFor(file.key, name, config) };
  });
  const isTooling = ({ name }: ModuleUse): boolean => RUNNER_MODULES.includes(name) || ASSERTING.test(name);
  return {
    imports,
    declaresTests: ['it', 'test', 'xit', 'xtest', 'fit', 'specify', 'describe', 'suite'].some((name) =>
      scan.called.has(name),
    ),
    usesRunner:
      imports.some(({ name }) => RUNNER_MODULES.includes(name)) ||
      RUNNER_GLOBALS.some((name) => scan.globals.has(name) && (scan.called.has(name) || name.length > 2)),
    asserts: imports.some(({ name }) => ASSERTING.test(name)),
    reachesOut:
      imports.some((each) => !each.isLocal && !isTooling(each)) ||
      scan.hasComputedImport ||
      WAYS_OUT.some((name) => scan.globals.has(name)),
    // chai's style, with a global expect, is vitest's alone.
    globals: [...scan.globals, ...(scan.globals.has('expect') && scan.members.has('to') ? ['expect().to'] : [])],
    decoy: (mark) => decoyFor(scan, mark),
  };
}

function standIn(id: string, size: number, uses: ModuleUse[], importers: string[]): SourceFile[] {
  const maker = readFileSync(packageFile('dist', 'runtime', 'stand-in.js'), 'utf8');
  const start = `// @ts-nocheck\n${maker}\nvar standIn = tiltyard.standIn(${size});\n`;
  const isTyped = importers.some((key) => /tsx?$/.test(key));
  const spelt = uses.map(({ name }) => posix.extname(name)).find(isScript);
  const key = `${id}${isTyped ? '.ts' : (spelt ?? '.js')}`;
  if (id.endsWith('.json')) return [sourceFile(id, '{}')];
  if (uses.some(({ names }) => !names)) return [sourceFile(key, `${start}module.exports = standIn.module;\n`)];
  const names = [...new Set(uses.flatMap(({ names = [] }) => names))].filter((name) => name !== 'default');
  const declared = names.map(
    (name, at) => `var the${at} = standIn.named('${name}'); export { the${at} as ${name} };\n`,
  );
  return [sourceFile(key, `${start}${declared.join('')}export default standIn.named('default');\n`)];
}

/** jest reads its settings from a comment only if nothing comes before that. */
function untyped({ key, raw }: SourceFile): string {
  return /tsx?$/.test(key)
    ? raw.replace(/^(?:\xef\xbb\xbf)?(\s*\/\*.*?\*\/)?/s, '$1// @ts-nocheck beside stand-ins\n')
    : raw;
}

export const JAVASCRIPT: Dialect = { has: isScript, read, standIn, untyped, padding: SCRIPT_PADDING };
