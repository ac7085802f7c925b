import type { Recording } from '../../runtime/problem-host.ts';
import type { StressWorker } from '../worker.ts';

/** Runs a generator so that its random choices can be seen and edited. */
export interface Recorder {
  record(seed: number, size: number): Promise<Recording | undefined>;
  /**
   * Any further choices are drawn from `seed`, or are the simplest. Nothing if the generator cannot work with them.
   * The caller has no use for a recording of over `most` choices.
   */
  replay(choices: number[], seed?: number, most?: number): Promise<Recording | undefined>;
}

/** Where a hunt's inputs come from. */
export interface InputSource {
  /** The generator, as messages name it. */
  name: string;
  /** The group that the plan makes its largest inputs for. */
  group?: string;
  /** Inputs in order. Each has its own promise, so that a fault in a later one cannot hide an earlier failure. */
  make(worker: StressWorker, huntSeed: number, indexes: number[]): Promise<string>[];
  /** `args` take the place of those that the generator is called with. */
  recorderOn?(worker: StressWorker, args?: string[]): Recorder;
  stop?(): Promise<unknown>;
}
