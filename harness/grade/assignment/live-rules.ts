import type { Fail } from '../../problem/yaml-file.ts';
import type { Policy } from '../policy/policy.ts';
import { readTime, type WrittenTime } from '../time/read-time.ts';
import type { AssignmentFile } from './schema.ts';

/** What only the live judge heeds of an assignment. Times are in milliseconds since 1970. */
export interface LiveRules {
  opens?: number;
  closes?: number;
  counts: 'last' | 'best';
  /** For each problem. */
  attempts: { perHour: number; total?: number };
  hiddenResults: 'verdict' | 'after-due';
  counterexamples: boolean;
  scoreboard?: { kind: 'points' | 'icpc'; freezeMinutes: number; penaltyMinutes: number };
  /** A time has no zone, and neither the file nor the machine names one. */
  isZoneUnstated?: boolean;
}

export const DEFAULT_LIVE_RULES: LiveRules = {
  counts: 'last',
  attempts: { perHour: 30 },
  hiddenResults: 'verdict',
  counterexamples: false,
};

const lacksOffset = (text?: string): boolean =>
  text !== undefined && (readTime(text) as WrittenTime).offset === undefined;

const ICPC_PENALTY_MINUTES = 20;

function scoreboardOf(data: AssignmentFile, end: number | undefined, fail: Fail): LiveRules['scoreboard'] {
  const { scoreboard: kind = 'none', freezeMinutes, penaltyMinutes } = data;
  if (penaltyMinutes !== undefined && kind !== 'icpc')
    fail(['penaltyMinutes'], "only ICPC's rules have a penalty.", 'Add "scoreboard: icpc", or remove it.');
  if (freezeMinutes && kind === 'none')
    fail(['freezeMinutes'], 'there is no scoreboard to freeze.', 'Add "scoreboard:", or remove it.');
  if (freezeMinutes && end === undefined)
    fail(['freezeMinutes'], 'a freeze counts back from the end, and there is none.', 'Add "due:", or remove it.');
  if (kind === 'none') return undefined;
  if (data.hiddenResults === 'after-due')
    fail(
      ['scoreboard'],
      'a scoreboard would show the results that "hiddenResults: after-due" hides.',
      'Remove one of the two.',
    );
  return { kind, freezeMinutes: freezeMinutes ?? 0, penaltyMinutes: penaltyMinutes ?? ICPC_PENALTY_MINUTES };
}

/** The file's times must be known to be readable. */
export function liveRulesOf(data: AssignmentFile, { due, zone }: Policy, fail: Fail): LiveRules {
  const instantOf = (text: string | undefined, role: 'due' | 'submitted'): number | undefined =>
    text === undefined ? undefined : zone.instantOf(readTime(text) as WrittenTime, role);
  // A date alone opens at the start of its day, and closes at the end.
  const [opens, closes] = [instantOf(data.opens, 'submitted'), instantOf(data.closes, 'due')];
  const end = due ?? closes;
  if (opens !== undefined && end !== undefined && opens >= end)
    fail(['opens'], `it would open only after it ${due === undefined ? 'closes' : 'is due'}.`, 'Check both dates.');
  if (closes !== undefined && due !== undefined && closes < due)
    fail(['closes'], 'it would close before it is due.', 'To take no late work, give both the same time.');
  if (data.hiddenResults === 'after-due' && due === undefined)
    fail(['hiddenResults'], 'after-due needs a deadline.', 'Add "due:", or remove it.');
  const scoreboard = scoreboardOf(data, end, fail);
  return {
    opens,
    // A contest takes no late work unless it says so.
    closes: closes ?? (scoreboard && !data.late ? due : undefined),
    scoreboard,
    isZoneUnstated: zone.kind === 'unset' && [data.opens, data.due, data.closes].some(lacksOffset),
    counts: data.counts ?? (scoreboard?.kind === 'icpc' ? 'best' : DEFAULT_LIVE_RULES.counts),
    attempts: { perHour: data.attempts?.perHour ?? DEFAULT_LIVE_RULES.attempts.perHour, total: data.attempts?.total },
    hiddenResults: data.hiddenResults ?? DEFAULT_LIVE_RULES.hiddenResults,
    counterexamples: data.counterexamples ?? DEFAULT_LIVE_RULES.counterexamples,
  };
}
