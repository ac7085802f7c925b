import type { REPORT_VERSION } from './report.ts';
import type { Counterexample, Diagnostic, SandboxRecord } from './result.ts';

export interface StressReport {
  version: typeof REPORT_VERSION;
  command: 'stress';
  problem: string;
  solution: string;
  seed: number;
  /** Inputs tried, the failing one included. */
  runs: number;
  inputsPerSecond: number;
  /** `fast`: screened in a long-lived process. `fresh`: a process for each input, for the reason given. */
  path: 'fast' | 'fresh';
  pathReason?: string;
  sandbox: SandboxRecord;
  counterexample: Counterexample | null;
  /** Why the solution does not compile. */
  diagnostics?: Diagnostic[];
  /** The input file of the stored case that holds the counterexample. */
  saved?: string;
  interrupted?: boolean;
}
