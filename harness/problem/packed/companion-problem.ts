// A problem in the JSON that Competitive Companion sends, and that CPH saves with some fields of its own.
import * as z from 'zod/mini';
import { type Limits, MAX_MEMORY_MIB, MAX_TIME_SECONDS } from '../../model/limits.ts';
import { quietly } from '../../system/quietly.ts';

/** A parser of the extension may find no limit on a page, and then sends null. */
const shared = z.object({
  name: z.nullish(z.string()),
  url: z.nullish(z.string()),
  interactive: z.nullish(z.boolean()),
  timeLimit: z.nullish(z.number()),
  memoryLimit: z.nullish(z.number()),
});

const test = z.object({ input: z.string(), output: z.string() });

export type CompanionProblem = z.infer<typeof shared> & { tests: z.infer<typeof test>[] };

/** `refusal` is told what is wrong, in words that follow "it". */
export function parseCompanionProblem<Own extends z.core.$ZodShape>(
  json: string,
  own: Own,
  mostTests: number,
  refusal: (fault: string) => Error,
): CompanionProblem & z.infer<z.ZodMiniObject<Own>> {
  const schema = z.extend(shared, { tests: z.array(test).check(z.maxLength(mostTests)) });
  const { data, error } = z.intersection(schema, z.object(own)).safeParse(quietly(() => JSON.parse(json)));
  if (data) return data;
  const issue = error?.issues[0];
  if (issue?.code === 'too_big') throw refusal(`has over ${mostTests} tests`);
  throw refusal(issue?.path.length ? `has no proper "${issue.path.join('.')}"` : 'is no JSON object');
}

/** Those of its limits that tiltyard can keep. */
export function usableLimits({ timeLimit, memoryLimit }: CompanionProblem): Partial<Limits> {
  const within = (value: number | null | undefined, most: number): number | undefined =>
    value && value >= 1 && value <= most ? Math.round(value) : undefined;
  const [timeMs, memoryMiB] = [within(timeLimit, MAX_TIME_SECONDS * 1000), within(memoryLimit, MAX_MEMORY_MIB)];
  return { ...(timeMs && { timeMs }), ...(memoryMiB && { memoryMiB }) };
}
