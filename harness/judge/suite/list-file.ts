import type { Program } from '../../compile/program.ts';
import { wordsIn } from '../../compile/source.ts';
import type { Scanned } from '../../compile/suite/compile-tests.ts';
import { FRAMEWORKS } from '../../compile/suite/scan.ts';
import { lackOf } from '../../compile/suite/unsupported.ts';
import { InputError } from '../../model/errors.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import { clip } from '../../model/text.ts';
import type { Listing } from '../../runtime/suite/messages.ts';
import type { Machine } from '../machine.ts';
import { type HostCall, runHost } from './host.ts';
import { locateInTests } from './locate.ts';

const LISTING_MS = 15_000;
/** Some test runners have these, and the file's own may not. */
const OTHERS_GLOBALS = [
  'before',
  'after',
  'context',
  'suite',
  'expectTypeOf',
  'assertType',
  'jasmine',
  'spyOn',
  'expectAsync',
];
/** The loader lends these, or the language does. */
const LENT = ['require', 'module', 'exports', '__filename', '__dirname', 'arguments'];
const ADD_A_SOLUTION =
  'add a right solution to list the tests with, as reference.ts or under solutions/accepted/. Either needs a problem.yaml beside it, if only with a title';

/** What a file asks of its framework, and where. A matcher may be one of its own. */
function needsOf({ scan, code }: Scanned, all: Scanned[]): Map<string, number> {
  const isOwn = (member: string): boolean =>
    member.startsWith('.') && all.some((each) => each.scan.defined.has(member.slice(1)));
  const imported = FRAMEWORKS.flatMap((name) => scan.imported.get(name) ?? []);
  const needs = [
    ...imported.map((name): [string, number] => [name, 0]),
    ...[...scan.globals].filter(([name]) => OTHERS_GLOBALS.includes(name)),
    ...[...scan.members].filter(([member]) => !isOwn(member)),
  ];
  // A name that is only a type is gone from the compiled code.
  const words = wordsIn(code);
  const isUsed = (need: string): boolean =>
    imported.includes(need) ? code.includes(`.${need}`) : words.has(need.split('.').at(-1) as string);
  return new Map(needs.filter(([need]) => isUsed(need)));
}

/** The names that the files take to be globals, and that none of them sets up. */
function globalsOf(all: Scanned[]): string[] {
  const isSetUp = (name: string): boolean => LENT.includes(name) || all.some(({ scan }) => scan.accountedFor.has(name));
  return all.flatMap(({ scan, code }) =>
    [...scan.globals.keys()].filter((name) => !isSetUp(name) && code.includes(name)),
  );
}

export interface ListedFile extends Pick<Listing, 'tests'> {
  /** The globals that it uses, and that were not there once it had loaded. */
  strangers: string[];
}

/**
 * The tests that a file declares. It is loaded with a stand-in for the solution, unless that would not give the true
 * list. `code` is the file and those that it imports.
 */
export async function listFile(
  machine: Machine,
  { suite, packages }: Pick<HostCall, 'suite' | 'packages'>,
  code: [Scanned, ...Scanned[]],
  rightSolution: () => Promise<Program | undefined>,
): Promise<ListedFile> {
  const { key, path } = code[0].file;
  const needs = code.map((each) => ({ file: each.file, wanted: needsOf(each, code) }));
  const globals = globalsOf(code);
  const task = { type: 'list' as const, needs: [...needs.flatMap(({ wanted }) => [...wanted.keys()]), ...globals] };
  const list = async (solution: Program | number): Promise<Listing> => {
    let listing: Listing | undefined;
    const run = await machine.inSlot(() =>
      runHost(machine, { suite, packages, key, limits: TOOL_LIMITS, solution, task }, (event, host) => {
        if (event.type === 'enter') host.allow(LISTING_MS);
        if (event.type === 'listing') listing = event;
      }),
    );
    const message = run.stoppedFor
      ? 'It does not finish loading.'
      : `The process ended. ${clip(run.stderr.trim(), 200)}`;
    return (
      listing ?? { type: 'listing', tests: [], lacking: [], failure: { kind: 'error', message }, wasStandInRead: true }
    );
  };

  const first = await list(1);
  for (const { file, wanted } of needs) {
    const member = first.lacking.find((each) => wanted.has(each));
    if (member) throw lackOf(file, member, wanted.get(member) as number);
  }
  const strangers = globals.filter((name) => first.lacking.includes(name));
  if (!first.failure && !first.wasStandInRead) return { tests: first.tests, strangers };
  const solution = await rightSolution();
  const second = solution || !first.failure ? await list(solution ?? 2) : first;
  if (second.failure) {
    const { file = path, line = 1 } = locateInTests(suite, second.failure.stack) ?? {};
    const fix = solution
      ? `Fix it, or ${solution.source.name}.`
      : `Fix it. If it needs real results as it loads, ${ADD_A_SOLUTION}.`;
    throw new InputError(`${file}:${line} fails as it loads: ${second.failure.message}`, fix);
  }
  if (solution) return { tests: second.tests, strangers };
  if (second.tests.length === first.tests.length) return { tests: first.tests, strangers };
  throw new InputError(`How many tests ${path} has depends on the solution.`, `Write them out, or ${ADD_A_SOLUTION}.`);
}
