import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Limits } from '../../model/limits.ts';
import type { SourceLocation } from '../../model/result.ts';
import type { CallPlan } from '../../runtime/call-host.ts';
import type { Job } from '../../sandbox/execute.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import { packageFile } from '../../system/installation.ts';
import type { Program, Script } from '../program.ts';
import type { Caller } from '../source.ts';
import { withComplaints } from './complaints.ts';

/** The line's number is for the teacher. Its text is not for students. */
function locateInDriver(driver: Program, trace: string): SourceLocation | undefined {
  const location = driver.locate(trace.replaceAll('program.cjs', '').replaceAll('driver.cjs', 'program.cjs'));
  return location && { ...location, code: '' };
}

/** One program that reads a case and prints its result, like any other. It disposes of both parts. */
export function link(solution: Program, caller: Caller, driver: Program | undefined): Program {
  const script = solution.script as Script;
  const file = join(dirname(script.file), '.start.cjs');
  const plan: CallPlan = {
    solution: script.file,
    isReference: caller.isReference,
    ...('name' in caller ? { name: caller.name } : { driver: driver?.script?.file ?? '' }),
  };
  const host = readFileSync(packageFile('dist', 'runtime', 'call-host.cjs'), 'utf8');
  writeFileSync(file, `const PLAN = ${JSON.stringify(plan)};\n${host}`);

  const extra = driver?.script?.readable ?? [];
  // The script comes last, after the flags that it needs and two dashes.
  const starting = (job: Job, sandbox: Sandbox, limits: Limits): Job => {
    const flags = [job, driver?.job(sandbox, limits)].flatMap((each) => each?.command.args.slice(0, -2) ?? []);
    return {
      ...job,
      command: { ...job.command, readable: [...job.command.readable, ...extra], args: [...new Set(flags), '--', file] },
    };
  };
  return {
    ...solution,
    runtime: withComplaints(solution.runtime, caller),
    script: {
      ...script,
      readable: [...script.readable, ...extra],
      file,
      format: 'cjs',
      hasDefaultExport: async () => false,
    },
    job: (sandbox, limits) => starting(solution.job(sandbox, limits), sandbox, limits),
    firstTry(sandbox, limits) {
      const attempt = driver ? undefined : solution.firstTry?.(sandbox, limits);
      return attempt && { ...attempt, job: starting(attempt.job, sandbox, limits) };
    },
    jobBesideFiles: undefined,
    locate: (trace) => solution.locate(trace) ?? (driver && locateInDriver(driver, trace)),
    dispose() {
      solution.dispose();
      driver?.dispose();
    },
  };
}
