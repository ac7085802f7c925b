import type { VitestRunner } from '@vitest/runner';
import type { Settings } from './messages.ts';

/** What the host lends to a framework. */
export interface Host {
  config: VitestRunner['config'];
  settings: Settings;
  resetModules(): void;
  /** The body of the `describe` that is being collected threw this. Its other tests go on. */
  failBlock(error: unknown): void;
}

/** jest and vitest differ in what their matchers accept, so each file gets those that it was written for. */
export interface Framework {
  /** What a test file imports from it, or uses as globals. */
  api: Record<string, unknown> & { expect(value: unknown): object };
  env: Record<string, string>;
  beforeTest(name: string): void;
  /** Throws if the test did not assert as often as it promised. */
  afterTest(): void;
}
