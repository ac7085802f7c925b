import { devNull } from 'node:os';
import { type Limits, MIB, wallLimitMs } from '../model/limits.ts';
import { packageFile } from '../system/installation.ts';
import type { Job } from './execute.ts';
import { JUDGE_ENV, type ProcessLimits, type Sandbox } from './sandbox.ts';

const PRELUDE = packageFile('dist', 'runtime', 'prelude.cjs');
const NODE_BASE_MIB = 40;
/** V8 checks its stack only now and then, so the real one has to be larger or an overflow is a SIGSEGV. */
const STACK_SLACK_KIB = 2048;

/** Most of the memory limit, but little enough that endless recursion overflows before it gets there. */
export function nodeStackKiB({ memoryMiB }: Pick<Limits, 'memoryMiB'>): number {
  return Math.floor(Math.min(Math.max(0.75 * (memoryMiB - NODE_BASE_MIB), 6), 256) * 1024) + STACK_SLACK_KIB;
}

export function processLimits(sandbox: Sandbox, { timeMs, memoryMiB, outputMiB }: Limits): ProcessLimits {
  return {
    cpuMs: timeMs,
    wallMs: wallLimitMs(timeMs),
    memoryKiB: memoryMiB * 1024,
    outputBytes: Math.floor(outputMiB * MIB),
    stackKiB: Math.min(nodeStackKiB({ memoryMiB }), sandbox.maxStackKiB),
  };
}

/** Each of these adds 3 to 25 ms to a start, so a script that can do without is spared it. */
export interface NodeExtras {
  prelude: boolean;
  /** A deep stack, and garbage collection that heeds the memory limit. Any V8 flag voids Node's built-in code cache. */
  v8Flags: boolean;
}

/** How to run a compiled script, which may read `readable` besides itself. */
export function nodeJob(
  sandbox: Sandbox,
  script: string,
  limits: Limits,
  readable: string[] = [],
  { prelude, v8Flags }: NodeExtras = { prelude: true, v8Flags: true },
): Job {
  const forProcess = processLimits(sandbox, limits);
  const flags = [
    ...(v8Flags
      ? [`--stack-size=${forProcess.stackKiB - STACK_SLACK_KIB}`, `--max-old-space-size=${Math.ceil(limits.memoryMiB)}`]
      : []),
    ...(prelude ? [`--require=${PRELUDE}`] : []),
    // A confined Node cannot read the system's, and would not start.
    `--openssl-config=${devNull}`,
  ];
  return {
    command: {
      executable: process.execPath,
      // Without the dashes, Node takes --env-file for its own even after the script.
      args: [...flags, '--', script],
      env: JUDGE_ENV,
      readable: [PRELUDE, packageFile('package.json'), script, ...readable],
    },
    limits: forProcess,
  };
}
