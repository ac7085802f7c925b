// Runs the solution's file. People leave code around a function to try it out, and that is not what is judged.
import { writeSync } from 'node:fs';
import { kindOf } from '../../authoring/values/write.ts';
import { divertedFs } from './divert.ts';
import { lacksRoomOrModule } from './give-up.ts';
import { hasTopLevelAwait, load } from './load.ts';
import { withholdInput } from './no-input.ts';
import { type Declared, offerOf, type Solution } from './solution.ts';

export interface Started {
  /** What it offers so far. */
  solution: Solution;
  /** Where its file has a top-level await. */
  loaded?: Promise<void>;
}

/** The function is hoisted, so the file's names are known even if it does not run to its end. */
const DECLARE_EARLY = "typeof __tiltyardNames === 'function' && __tiltyardDeclare(__tiltyardNames);";

const isExcusable = (error: unknown): error is Error => kindOf(error) === 'Error' && !lacksRoomOrModule(error);

/** Until what this returns is called, process.exit ends only the file. */
function withholdExit(): () => void {
  const { exit } = process;
  let isWithheld = true;
  process.exit = (code) => {
    if (isWithheld) throw new Error('process.exit was called');
    return exit(code);
  };
  return () => {
    isWithheld = false;
    process.exit = exit;
  };
}

/** What the file leaves to run later is part of the code around the function, so its errors are excused too. */
function excuseTimers(): () => void {
  let isLoading = true;
  const excused = (callback: unknown): unknown =>
    isLoading && typeof callback === 'function'
      ? new Proxy(callback, {
          apply(...call) {
            const restore = withholdExit();
            try {
              Reflect.apply(...call);
            } catch (error) {
              if (!isExcusable(error)) throw error;
              writeSync(2, `(A timer of the file failed: ${error.message.split('\n', 1)[0]})\n`);
            } finally {
              restore();
            }
          },
        })
      : callback;
  for (const name of ['setTimeout', 'setInterval', 'setImmediate']) {
    const apply = (set: () => unknown, self: unknown, [callback, ...rest]: unknown[]): unknown => {
      const timer: NodeJS.Timeout = Reflect.apply(set, self, [excused(callback), ...rest]);
      return isLoading && name === 'setInterval' && process.env.TILTYARD_SKIPS_INTERVALS ? timer.unref() : timer;
    };
    Reflect.set(globalThis, name, new Proxy(Reflect.get(globalThis, name), { apply }));
  }
  return () => {
    isLoading = false;
  };
}

/** A reference has to run to its end, or what it left unset could spoil the answers. */
export function startSolution(file: string, isReference = false): Started {
  const globals = Object.getOwnPropertyNames(globalThis);
  const fs = divertedFs();
  const restorers = [
    withholdInput(fs, hasTopLevelAwait(file)),
    withholdExit(),
    ...(isReference ? [] : [excuseTimers()]),
  ];
  const restore = (): void => {
    for (const each of restorers.splice(0)) each();
  };
  let declared: Declared = {};
  let stoppedBy: Error | undefined;
  const exported = load(file, {
    label: 'program.cjs',
    isMain: false,
    modules: { fs },
    prologue: DECLARE_EARLY,
    globals: {
      __tiltyardDeclare(names: () => Declared): void {
        declared = names();
      },
    },
    onError(error) {
      restore();
      if (isReference || !isExcusable(error)) throw error;
      stoppedBy = error;
      writeSync(2, `(The file did not run to its end: ${error.message.split('\n', 1)[0]})\n`);
    },
  });
  const solution: Solution = { offer: {}, stoppedBy };
  const finish = (settled: unknown): void => {
    restore();
    Object.assign(solution, { offer: offerOf(settled, declared, globals), stoppedBy });
  };
  if (!hasTopLevelAwait(file)) {
    finish(exported);
    return { solution };
  }
  solution.offer = offerOf({}, declared, globals);
  return { solution, loaded: (exported as Promise<unknown>).then(finish) };
}
