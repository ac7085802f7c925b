import { PackageStore } from '../compile/languages/node/packages/store.ts';
import type { Program } from '../compile/program.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { FairQueue } from './fair-queue.ts';

/** What the calls to one harness share. */
export interface Resources {
  sandbox: Sandbox;
  jobs: number;
  /** For programs: one for each job. */
  slots: FairQueue;
  /** For whole submissions. */
  queue: FairQueue;
  /** The folders in or above which npm packages may be installed. */
  packageHomes: string[];
  /** Problems' own programs, compiled, by digest. */
  programs: Map<string, Promise<Program>>;
  packages: PackageStore;
  /** Aborts when those are no longer wanted. */
  closing: AbortSignal;
}

export function openResources(sandbox: Sandbox, jobs: number, packageHomes: string[], closing: AbortSignal): Resources {
  // Submissions overlap, so that no core waits for another's last case.
  const queue = new FairQueue(jobs + 1);
  return withOwnCompiled({ sandbox, jobs, slots: new FairQueue(jobs), queue, packageHomes }, closing);
}

/** The same cores and queue, with programs and packages that can be disposed of by themselves. */
export function withOwnCompiled(
  shared: Omit<Resources, 'programs' | 'packages' | 'closing'>,
  closing: AbortSignal,
): Resources {
  const packages = new PackageStore(shared.sandbox, shared.packageHomes, closing);
  return { ...shared, programs: new Map(), packages, closing };
}

export async function disposeCompiled({ programs, packages }: Resources): Promise<void> {
  await Promise.allSettled(Array.from(programs.values(), async (program) => (await program).dispose()));
  programs.clear();
  packages.dispose();
}
