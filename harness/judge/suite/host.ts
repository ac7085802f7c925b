import { randomUUID } from 'node:crypto';
import { type OpenPackages, packageNameIn } from '../../compile/languages/node/packages/store.ts';
import type { Program } from '../../compile/program.ts';
import { filesForTests } from '../../compile/suite/link.ts';
import { codeFrom, type Suite, type TestFile } from '../../compile/suite/suite.ts';
import { type Limits, TOOL_LIMITS, wallLimitMs } from '../../model/limits.ts';
import type { SuiteEvent, SuiteRequest } from '../../runtime/suite/messages.ts';
import type { Execution } from '../../sandbox/execute.ts';
import { nodeJob } from '../../sandbox/node-job.ts';
import { type Observed, observe } from '../../sandbox/observe.ts';
import { FOREVER_MS } from '../../sandbox/sandbox.ts';
import { packageFile } from '../../system/installation.ts';
import type { Machine } from '../machine.ts';
import type { Rules } from '../rules.ts';

/** How long jest and vitest let a test wait. A suite that passes there must pass here. */
const USUAL_TIMEOUT_MS = 5000;

export interface HostCall {
  suite: Suite;
  /** The test file's key. */
  key: string;
  limits: Limits;
  packages: OpenPackages | undefined;
  /** A solution, or the size of a stand-in. */
  solution: Program | number;
  task: SuiteRequest['task'];
  /** For the whole process, where the clock is too lax a limit. */
  mostCpuMs?: number;
}

/** The allowed packages that the teacher's files import. */
export function packagesOfTests(
  { resources }: Machine,
  rules: Pick<Rules, 'allowedPackages'>,
  { code }: Suite,
): Promise<OpenPackages | undefined> {
  const names = Object.values(code).flatMap(({ imports }) =>
    Object.keys(imports).filter((name) => imports[name]?.kind === 'installed'),
  );
  return resources.packages.of(rules).open(names.map(packageNameIn));
}

/** Runs one test file's host to its end. Only lines that start with this run's token are its own. */
export function runHost(
  { sandbox, signal }: Machine,
  { suite, key, limits, packages, solution, task, mostCpuMs = FOREVER_MS }: HostCall,
  onEvent: (event: SuiteEvent, host: Observed) => void,
): Promise<Execution> {
  const program = typeof solution === 'number' ? undefined : solution;
  const script = program?.script;
  const modules = Object.entries(codeFrom(suite, key)).map(([each, { code, imports }]) => [each, { code, imports }]);
  const { framework, settings } = suite.testFiles[key] as TestFile;
  const request: SuiteRequest = {
    token: randomUUID(),
    entry: key,
    modules: Object.fromEntries(modules),
    packagesFolder: packages?.resolveFrom,
    task,
    settings,
    timeoutMs: Math.max(settings.testTimeout ?? USUAL_TIMEOUT_MS, wallLimitMs(limits.timeMs)),
    submitted: script ? { file: script.file, format: script.format } : (solution as number),
  };
  const host = packageFile('dist', 'runtime', `${framework}-host.cjs`);
  const job = nodeJob(sandbox, host, limits, [...(script?.readable ?? []), ...(packages?.readable ?? [])]);
  // This is the time to start in, before any of the solution's code has run.
  job.limits.wallMs = TOOL_LIMITS.timeMs;
  job.limits.cpuMs = mostCpuMs;
  const files = filesForTests(program?.source, suite);
  return observe(sandbox, { ...job, input: JSON.stringify(request), files, signal }, (line, observed) => {
    if (line.startsWith(request.token) && line.endsWith('}'))
      onEvent(JSON.parse(line.slice(request.token.length)), observed);
  });
}
