import type { SandboxRecord } from '../model/result.ts';

export interface Command {
  executable: string;
  args: string[];
  /** Files and folders that it has to read, besides Node's own. */
  readable: string[];
  /** The whole environment; empty by default. */
  env?: Record<string, string | undefined>;
}

export interface ProcessLimits {
  cpuMs: number;
  wallMs: number;
  memoryKiB: number;
  outputBytes: number;
  stackKiB: number;
}

/** What a program used, and how it ended. */
export interface Usage {
  cpuMs: number;
  wallMs: number;
  memoryKiB: number;
  /** How much of that memory was stack, where the back end can tell. */
  stackKiB?: number;
  exitCode: number | null;
  signal: string | null;
  /** The limit that it was killed for. A program can also end by itself while over one. */
  stoppedFor?: 'cpu' | 'wall' | 'memory' | 'output';
}

export interface Launch {
  command: Command;
  limits: ProcessLimits;
  /** Open files, or pipes to the harness. */
  stdio: [number | 'pipe', number | 'pipe', number];
  /** An empty private folder to run in. */
  scratch: string;
  signal?: AbortSignal;
}

export interface Child {
  stdin: NodeJS.WritableStream | null;
  stdout: NodeJS.ReadableStream | null;
  /** Rejects only if the sandbox itself failed. */
  ended: Promise<Usage>;
}

/** All that judging knows of the operating system. */
export interface Sandbox extends SandboxRecord {
  /** Why this machine gives less than it could, in one line. */
  notice?: string;
  maxStackKiB: number;
  launch(launch: Launch): Child;
}
