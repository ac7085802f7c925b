// Starts a solution that is no program: it calls a function or class as the input says, or runs the problem's driver.
import { readFileSync, writeFileSync } from 'node:fs';
import { readCalls } from '../authoring/values/calls.ts';
import { divertGlobals } from './call/divert.ts';
import { complain } from './call/give-up.ts';
import { hasTopLevelAwait, load } from './call/load.ts';
import { play } from './call/play.ts';
import { importableUnused, lack, moduleAtFirstUse, moduleFor } from './call/solution.ts';
import { type Started, startSolution } from './call/start-solution.ts';

/** The paths are of compiled scripts. */
export type CallPlan = { solution: string; isReference?: boolean } & ({ name: string } | { driver: string });

/** The harness writes it above each copy of this script. */
declare const PLAN: CallPlan;

const undiverted = divertGlobals();

/** As a statement at the driver's top level. */
const LOAD_CALL = '\n__tiltyardLoad();';

const loadSolution = (): Started => startSolution(PLAN.solution, PLAN.isReference);

async function call(name: string): Promise<void> {
  const calls = readCalls(readFileSync(0, 'utf8'), name);
  let message = `The program exited before ${name} gave a result. Return the result, and leave out process.exit.`;
  process.on('beforeExit', () => {
    message = `A promise never settled, so ${name} gave no result.`;
  });
  process.on('exit', (code) => code === 0 && complain({ message }));
  const { solution, loaded } = loadSolution();
  await loaded;
  const { offer } = solution;
  const mayBeDefault = offer.default !== offer.Solution;
  const target = [offer[name], mayBeDefault && offer.default].find((each) => typeof each === 'function');
  const reference = PLAN.isReference ? { code: readFileSync(PLAN.solution, 'utf8') } : undefined;
  const result = await play((target ?? lack(solution, name)) as () => unknown, calls, reference);
  writeFileSync(1, `${result}\n`);
  // The result is in, so the timers and handlers that the solution left do not count.
  process.removeAllListeners('exit');
  process.exit(0);
}

async function drive(driver: string): Promise<void> {
  let started: Started | undefined;
  const start = (): Started => (started ??= loadSolution());
  const unloaded = moduleAtFirstUse(() => start().solution);
  // A solution that awaits is waited for where the driver loads it, or else before the driver starts.
  const isAwaited = hasTopLevelAwait(PLAN.solution);
  if (isAwaited && !readFileSync(driver, 'utf8').includes(LOAD_CALL)) await start().loaded;
  await load(driver, {
    label: 'driver.cjs',
    isMain: true,
    modules: undiverted,
    awaitedCall: isAwaited ? LOAD_CALL : undefined,
    globals: {
      ...undiverted,
      __tiltyardLoad: () => start().loaded,
      __tiltyardNamespace: () => unloaded,
      __tiltyardSolution: (mayWait: boolean) =>
        mayWait && !started ? importableUnused(unloaded) : moduleFor(start().solution),
    },
  });
}

if ('driver' in PLAN) drive(PLAN.driver);
else call(PLAN.name);
