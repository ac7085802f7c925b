// What the Competitive Companion browser extension sends for one problem.
import * as z from 'zod/mini';
import { InputError } from '../model/errors.ts';
import { shapeFault } from '../problem/packed/shape-fault.ts';
import { quietly } from '../system/quietly.ts';

const MOST_SAMPLES = 200;

const stream = z.nullish(z.object({ type: z.string(), fileName: z.nullish(z.string()) }));

/** A parser of the extension may find no limit on a page, and then sends null. */
const schema = z.object({
  name: z.string(),
  group: z.nullish(z.string()),
  url: z.nullish(z.string()),
  interactive: z.nullish(z.boolean()),
  timeLimit: z.nullish(z.number()),
  memoryLimit: z.nullish(z.number()),
  tests: z.array(z.object({ input: z.string(), output: z.string() })).check(z.maxLength(MOST_SAMPLES)),
  input: stream,
  output: stream,
  batch: z.nullish(z.object({ id: z.string(), size: z.number() })),
});

export type Task = z.infer<typeof schema>;

export function parseTask(body: string): Task {
  const parsed = schema.safeParse(quietly(() => JSON.parse(body)));
  if (parsed.success) return parsed.data;
  const fault = shapeFault(parsed.error, `${MOST_SAMPLES} samples`);
  throw new InputError(`The request ${fault}.`, 'Send the problem with Competitive Companion.');
}
