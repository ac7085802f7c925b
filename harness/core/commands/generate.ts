import type { GenerateEvent } from '../../model/events.ts';
import { type GenerateReport, type Generation, REPORT_VERSION } from '../../model/report.ts';
import type { CallSettings, Harness, ProblemReference } from '../harness.ts';
import { prepareAll } from './prepare-all.ts';

/** With no problems, all of the workspace's. */
export function generate(
  harness: Harness,
  references: ProblemReference[],
  options: CallSettings & { check?: boolean; onEvent?(event: GenerateEvent): void },
): Promise<GenerateReport> {
  return harness.call(options, async (judge) => {
    const { generateCases } = await import('../../generate/generate.ts');
    const problems: Generation[] = [];
    for (const problem of await prepareAll(harness, references, options)) {
      options.onPrepared?.(problem);
      const generation = await generateCases(judge, problem, options.check ?? false);
      problems.push(generation);
      options.onEvent?.({ type: 'generated', generation });
    }
    return { version: REPORT_VERSION, command: 'generate', problems };
  });
}
