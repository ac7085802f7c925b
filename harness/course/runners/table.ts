import type { RunnerChoice } from '../../model/kind.ts';
import { commandRunner } from './command.ts';
import { JASMINE } from './jasmine.ts';
import { JEST } from './jest.ts';
import { JUNIT } from './junit.ts';
import { MOCHA } from './mocha.ts';
import { NODE } from './node.ts';
import { PAGE } from './page.ts';
import { PYTEST } from './pytest.ts';
import type { Runner } from './runner.ts';
import { TSC } from './tsc.ts';
import { UNITTEST } from './unittest.ts';
import { VITEST } from './vitest.ts';

export type RunnerName = Extract<RunnerChoice, string>;

/** Where only the tests show a runner, the first that they show is taken. So the one that shows least is last. */
export const RUNNERS: Partial<Record<RunnerName, Runner>> = {
  page: PAGE,
  vitest: VITEST,
  node: NODE,
  jasmine: JASMINE,
  mocha: MOCHA,
  pytest: PYTEST,
  unittest: UNITTEST,
  junit: JUNIT,
  tsc: TSC,
  jest: JEST,
};

export function runnerFor(choice: RunnerChoice): Runner {
  return typeof choice === 'string' ? (RUNNERS[choice] as Runner) : commandRunner(choice);
}
