import type * as z from 'zod/mini';

/** What is wrong with a problem in the JSON of Competitive Companion, which CPH saves as well. */
export function shapeFault({ issues: [issue] }: z.core.$ZodError, tooMany: string): string {
  if (issue?.code === 'too_big') return `has over ${tooMany}`;
  return issue?.path.length ? `has no proper "${issue.path.join('.')}"` : 'is no JSON object';
}
