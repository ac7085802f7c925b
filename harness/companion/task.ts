// What the Competitive Companion browser extension sends for one problem.
import * as z from 'zod/mini';
import { InputError } from '../model/errors.ts';
import { type CompanionProblem, parseCompanionProblem } from '../problem/packed/companion-problem.ts';

const MOST_SAMPLES = 200;

const stream = z.nullish(z.object({ type: z.string(), fileName: z.nullish(z.string()) }));

const OWN_FIELDS = {
  name: z.string(),
  group: z.nullish(z.string()),
  input: stream,
  output: stream,
  batch: z.nullish(z.object({ id: z.string(), size: z.number() })),
};

export type Task = CompanionProblem & z.infer<z.ZodMiniObject<typeof OWN_FIELDS>>;

export function parseTask(body: string): Task {
  const refusal = (fault: string): InputError =>
    new InputError('bad-file', `The request ${fault}.`, 'Send the problem with Competitive Companion.');
  return parseCompanionProblem(body, OWN_FIELDS, MOST_SAMPLES, refusal);
}
