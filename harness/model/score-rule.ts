// Why a group earned less than its share of passed cases, which would otherwise look like a marking error.
import type { Mark, Scoring, ScoringGroup } from './scoring-tree.ts';

/** From the root down to the named group. */
function pathTo(group: ScoringGroup, name: string): ScoringGroup[] {
  if (group.name === name) return [group];
  const below = group.members.flatMap((member) => (typeof member === 'string' ? [] : pathTo(member, name)));
  return below.length > 0 ? [group, ...below] : [];
}

export function costlyRule(
  { root, isPassFail }: Scoring,
  marks: Map<string, Mark>,
  name: string,
  hasLostPoints: boolean,
): string | undefined {
  const isFailed = (each: string): boolean => (marks.get(each)?.verdict ?? 'AC') !== 'AC';
  const isAllOrNothing = (group: ScoringGroup): boolean =>
    (isPassFail && group === root) || group.rejectScore !== undefined || /^(pass-fail|min)$/.test(group.aggregation);
  const path = pathTo(root, name);
  const unmet = path.flatMap(({ requires = [] }) => requires).find(isFailed);
  if (unmet) return `It earns points only if ${unmet} passes too.`;
  const voided = path.find((group) => isAllOrNothing(group) && isFailed(group.name));
  if (voided) {
    const scope = voided.name === name ? 'in it' : voided === root ? 'of the problem' : `in ${voided.name}`;
    return `All or nothing: it earns points only if every case ${scope} passes.`;
  }
  if (!hasLostPoints) return undefined;
  if (!marks.has(name)) return 'It earns nothing once an earlier group has failed.';
  const shareOf = (each: string): number => marks.get(each)?.share ?? 1;
  const holder = path
    .flatMap(({ requires = [], isHeldToRequired }) => (isHeldToRequired ? requires : []))
    .find((each) => shareOf(each) < 1 && shareOf(each) <= shareOf(name));
  if (holder) return `No case of it earns a greater share than the worst case of ${holder} does.`;
  if (path.at(-1)?.aggregation === 'min') return 'It earns what its worst case does.';
  return path.at(-1)?.stopsAtReject ? 'Cases after its first failure earn nothing.' : undefined;
}
