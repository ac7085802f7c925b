import { textOf } from '../compile/source.ts';
import type { CompiledProblem } from '../generate/compiled-problem.ts';
import type { ProblemHost } from '../generate/problem-host.ts';
import type { UnreachedBound } from '../model/strength.ts';
import { clip } from '../model/text.ts';

/** Of the inputs that the host has tracked, in the validator's order. Nothing if it does not show its bounds. */
export async function unreachedBounds(
  { programs: { validator } }: CompiledProblem,
  host: ProblemHost,
): Promise<UnreachedBound[] | undefined> {
  const { missed } = await host.boundsSoFar();
  if (!validator || !missed) return undefined;
  const bounds = missed.map(({ frame, ...rest }): UnreachedBound => {
    const location = validator.locate(frame);
    const file = validator.source.files.find(({ path }) => path === location?.file);
    const line = file && location && textOf(file).split('\n')[location.line - 1];
    return { location, code: line && clip(line.trim(), 120), ...rest };
  });
  return bounds.sort((left, right) => (left.location?.line ?? 0) - (right.location?.line ?? 0));
}
