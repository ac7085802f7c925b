// Lists or runs the tests of one file, in the process that the submission shares.
import { collectTests, type File, getCurrentSuite, type Suite, startTests, type VitestRunner } from '@vitest/runner';
import { failureOf } from './failure.ts';
import type { Framework, Host } from './framework.ts';
import { INERT } from './inert.ts';
import { openLine, request, send } from './line.ts';
import { lackingIn, listedIn } from './listing.ts';
import { Loader, type Modules } from './loader.ts';
import type { TestFailure } from './messages.ts';
import { enter, reportingProgress } from './progress.ts';
import { StandIn } from './stand-in.ts';
import { Submission } from './submission.ts';

const { reallyExit } = process as unknown as { reallyExit(code: number): void };
const DECLARATIONS = ['describe', 'it', 'test', 'beforeAll', 'beforeEach', 'afterEach', 'afterAll'];

function runnerConfig(): VitestRunner['config'] {
  return {
    ...{ root: '', setupFiles: [], tags: [], strictTags: false, passWithNoTests: true, allowOnly: true },
    ...{ testTimeout: request.timeoutMs, hookTimeout: request.timeoutMs, maxConcurrency: 1, retry: 0 },
    sequence: { hooks: 'stack', setupFiles: 'list', seed: 0 },
  } as unknown as VitestRunner['config'];
}

async function openSubmission(standIn: StandIn): Promise<Modules & Pick<Submission, 'blame' | 'empty'>> {
  const { submitted, modules } = request;
  if (typeof submitted === 'number')
    return {
      module: (id) => standIn.module(id),
      shared: () => undefined,
      reset() {},
      blame: undefined,
      empty: new Set(),
    };
  const targets = Object.values(modules).flatMap(({ imports }) => Object.values(imports));
  return Submission.open(
    submitted,
    targets.flatMap((target) => (target.kind === 'submission' ? target.id : [])),
  );
}

/** A submission may ask whether it is under test, or end with a few tests of its own. */
function imitateTestRun({ env }: Framework): void {
  Object.assign(process.env, { NODE_ENV: 'test', ...env });
  for (const name of DECLARATIONS) Reflect.set(global, name, INERT);
}

async function serve(makeFramework: (host: Host) => Framework): Promise<void> {
  const { task, entry } = request;
  const blockFailures = new Map<Suite | undefined, TestFailure>();
  const fail = (block: Suite | undefined, error: unknown): void =>
    void blockFailures.set(block, failureOf((submission.blame ?? { error }).error));
  const config = runnerConfig();
  const framework = makeFramework({
    config,
    settings: request.settings,
    resetModules: () => loader.reset(),
    failBlock: (error) => fail(getCurrentSuite().suite, error),
  });
  imitateTestRun(framework);
  enter(task.type === 'run' ? task.chosen : []);
  const standIn = new StandIn(Number(request.submitted));
  const submission = await openSubmission(standIn);
  const loader: Loader = new Loader(request, submission, framework.api);
  const importFile = async (): Promise<void> => {
    try {
      // A file with top-level await exports its own progress.
      await Object(loader.load(entry)).__loading;
    } catch (error) {
      fail(undefined, error);
    }
  };
  const extendTaskContext = (context: object): object => Object.assign(context, { expect: framework.api.expect });
  if (task.type === 'run') {
    const progress = reportingProgress({ ...task, framework, submission, blockFailures });
    return void (await startTests([entry], { config, importFile, extendTaskContext, ...progress } as VitestRunner));
  }
  const [file] = (await collectTests([entry], { config, importFile } as unknown as VitestRunner)) as [File];
  const [failure] = [...blockFailures.values(), ...(file.result?.errors ?? []).map(failureOf)];
  const lacking = lackingIn(framework, task.needs);
  send({ type: 'listing', tests: listedIn(file), lacking, failure, wasStandInRead: standIn.wasRead });
}

export function host(makeFramework: (host: Host) => Framework): void {
  openLine();
  // The build gives the libraries a globalThis of their own. With these on it, fake timers leave the runner alone.
  Object.assign(globalThis, { setTimeout, clearTimeout });
  serve(makeFramework).then(
    () => {
      send({ type: 'done' });
      reallyExit(0);
    },
    (error: unknown) => {
      console.error(error);
      reallyExit(1);
    },
  );
}
