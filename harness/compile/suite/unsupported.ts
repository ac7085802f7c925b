// What a test file may ask for and cannot have. It would fail every solution, so the problem is refused.
import { InputError } from '../../model/errors.ts';
import { listed } from '../../model/text.ts';
import { type SourceFile, textOf } from '../source.ts';
import type { Obstacle, Scan } from './scan.ts';

type Refusal = [what: string, fix: string];

const DOM: Refusal = ['a DOM', 'Test the logic through functions that need no page.'];
const MODULE_MOCK: Refusal = [
  'a module mock',
  'Pass the mock in as an argument, or list a fake of the module under provided in problem.yaml.',
];
const OBSTACLES: Record<Obstacle, Refusal> = {
  environment: DOM,
  'module spy': ["a spy on an ES module's export", MODULE_MOCK[1]],
  'computed import': ['an import whose name is computed', 'Write the name out in quotes.'],
};
const MODULES: [RegExp, Refusal][] = [
  [/^(jsdom|happy-dom|@testing-library\/|enzyme|react-dom|@vue\/test-utils)/, DOM],
  [
    /^(node:)?child_process$/,
    ['a second process', "To run a program, write cases with args; a solution's process cannot start another."],
  ],
  [
    /^(supertest|nock|(node:)?(https?|net))$/,
    ['the network', 'Call the handlers directly; a confined solution has no sockets.'],
  ],
  [
    /^(node:test|bun:test|ava|tape|uvu|@playwright\/test)$/,
    ['another test runner', 'Import describe, it and expect from vitest or @jest/globals.'],
  ],
];
const MEMBERS: [RegExp, Refusal][] = [
  [/^(jest|vi)\.(\w*[mM]ock\w*|hoisted)$/, MODULE_MOCK],
  [/Snapshot/, ['a snapshot', 'Compare with toEqual and a written-out value.']],
  [/^\.to$/, ["chai's expect as a global, beside jest's matchers", 'Import expect from chai, and allow that package.']],
  [/^\./, ['a matcher from a plugin', 'Use a built-in one, or add it in the test file with expect.extend.']],
  [/^/, ['a helper', 'Do without it.']],
];

export function refusal(file: SourceFile, at: number, [what, fix]: Refusal, name?: string): InputError {
  const line = textOf(file).slice(0, Math.max(0, at)).split('\n').length;
  return new InputError(
    `${file.path}:${line} needs ${what}${name ? ` (${name})` : ''}, which tiltyard does not support.`,
    `${fix} This is the problem's fault, not a solution's.`,
  );
}

export function requireSupported(file: SourceFile, { obstacles, globals }: Scan, imports: string[]): void {
  for (const [obstacle, at] of obstacles) throw refusal(file, at, OBSTACLES[obstacle]);
  for (const name of imports) {
    const [, refused] = MODULES.find(([sign]) => sign.test(name)) ?? [];
    if (refused) throw refusal(file, textOf(file).indexOf(name), refused, name);
  }
  const page = ['document', 'window'].find((name) => globals.has(name));
  if (page) throw refusal(file, globals.get(page) as number, DOM, page);
  if (file.key.endsWith('sx')) throw refusal(file, 0, DOM, 'JSX');
}

/** For files that the tests import, and that would be taken from each submission, where they have no `expect`. */
export function unprovided(helpers: SourceFile[]): InputError {
  const paths = listed(helpers.map(({ path }) => path));
  return new InputError(
    `${helpers.length > 1 ? 'Each of ' : ''}${paths} is a part of the tests, since it uses their framework, but it would be taken from each submission.`,
    `Add "provided: [${helpers.map(({ key }) => key).join(', ')}]" to problem.yaml. If students are to write it, remove this copy.`,
  );
}

/** For a member of the framework that the host found lacking. */
export function lackOf(file: SourceFile, member: string, at: number): InputError {
  const [, refused] = MEMBERS.find(([sign]) => sign.test(member)) as [RegExp, Refusal];
  return refusal(file, at, refused, member.replace(/^\./, ''));
}
