import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPolicy } from '../../../harness/grade/policy/policy.ts';
import { readTime } from '../../../harness/grade/time/read-time.ts';
import { Zone } from '../../../harness/grade/time/zone.ts';

const [MINUTE, DAY] = [60_000, 86_400_000];
const POLICY = { due: 0, zone: Zone.fixed(0), late: { graceMinutes: 15, percentPerDay: 10 } };
const TWO = [
  { problem: 'a', earned: 10, maxScore: 10 },
  { problem: 'b', earned: 20, maxScore: 20 },
];
const scoreOf = (submitted, adjustments = [], problems = TWO) =>
  applyPolicy({ problems, submitted, adjustments }, POLICY).score;

test('each day begun since the deadline costs its share, once the grace is over', () => {
  const times = [undefined, -DAY, 0, 15 * MINUTE, 15 * MINUTE + 1000, DAY, DAY + 1000, 10 * DAY, 99 * DAY];
  expect(times.map((time) => scoreOf(time))).toEqual([30, 30, 30, 30, 27, 27, 24, 0, 0]);
});

test('the order is each problem’s score, the penalty, then what is added', () => {
  expect(scoreOf(DAY, [{ problem: 'b', score: 10 }, { add: 2 }, { problem: 'a', add: 1 }])).toBe(21);
  expect(scoreOf(DAY, [{ score: 5 }, { add: 2 }])).toBe(5);
  expect(scoreOf(DAY, [{ due: DAY }])).toBe(30);
  expect(scoreOf(DAY, [{ problem: 'b', due: DAY }])).toBe(29);
  expect(scoreOf(undefined, [{ submitted: DAY }])).toBe(27);
  expect(scoreOf(0, [{ add: -99 }])).toBe(0);
  const unjudged = [TWO[0], { ...TWO[1], earned: null }];
  expect([[], [{ add: 1 }], [{ problem: 'b', score: 0 }]].map((each) => scoreOf(0, each, unjudged))).toEqual([
    null,
    null,
    10,
  ]);
});

const points = fc.integer({ min: 0, max: 5000 }).map((hundredths) => hundredths / 100);
const time = fc.integer({ min: -2 * DAY, max: 12 * DAY });
const judgedWork = fc.record({
  problems: fc
    .array(fc.tuple(points, points), { minLength: 1, maxLength: 4 })
    .map((pairs) =>
      pairs.map((pair, index) => ({ problem: `p${index}`, earned: Math.min(...pair), maxScore: Math.max(...pair) })),
    ),
  submitted: time,
  adjustments: fc.constant([]),
});
/** A person's part, and a row for each mark that it needs. */
const personsPart = fc
  .tuple(fc.array(fc.tuple(points, points), { minLength: 1, maxLength: 3 }), fc.boolean())
  .map(([pairs, hasRubric]) => {
    const lines = pairs.map((pair, index) => ({ name: `l${index}`, points: Math.max(...pair) }));
    const rows = pairs.map((pair, index) => ({ problem: `style/l${index}`, score: Math.min(...pair) }));
    const part = { problem: 'style', marks: 'person', maxScore: lines.reduce((sum, line) => sum + line.points, 0) };
    const score = rows.reduce((sum, row) => sum + row.score, 0);
    return hasRubric
      ? { part: { ...part, rubric: lines }, rows, score }
      : { part, rows: [{ problem: 'style', score }], score };
  });
const work = fc.tuple(judgedWork, fc.boolean()).map(([given, isOfTests]) => ({
  ...given,
  problems: given.problems.map((each, index) => (isOfTests && index === 0 ? { ...each, marks: 'tests' } : each)),
}));
const policy = fc.record({
  due: fc.constant(0),
  zone: fc.constant(Zone.fixed(0)),
  late: fc.record({ graceMinutes: fc.integer({ min: 0, max: 3000 }), percentPerDay: fc.integer({ min: 0, max: 100 }) }),
});
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 15, numRuns: 300 });

test('the figures add up, and a penalty never takes more than was earned', () => {
  holds(work, policy, points, (given, terms, add) => {
    const { rawScore, penalty, added, score } = applyPolicy({ ...given, adjustments: [{ add }] }, terms);
    expect(score).toBeCloseTo(rawScore - penalty + added, 8);
    expect([penalty >= 0, penalty <= rawScore, added]).toEqual([true, true, add]);
  });
});

test('later is never better, and an extension is the same as handing in that much earlier', () => {
  holds(work, policy, fc.nat(5 * DAY), (given, terms, delay) => {
    const later = { ...given, submitted: given.submitted + delay };
    expect(applyPolicy(later, terms).score).toBeLessThanOrEqual(applyPolicy(given, terms).score);
    expect(applyPolicy({ ...later, adjustments: [{ due: delay }] }, terms)).toEqual(applyPolicy(given, terms));
  });
});

test('an unknown time costs nothing, an override is final, and the order of the rows does not matter', () => {
  holds(work, policy, points, points, (given, terms, score, add) => {
    expect(applyPolicy({ ...given, submitted: undefined }, terms).penalty).toBe(0);
    const rows = [{ add }, { problem: 'p0', score }, { due: DAY }];
    const [before, frozen] = [structuredClone(given), { ...given, adjustments: rows }];
    expect(applyPolicy({ ...given, adjustments: rows.toReversed() }, terms)).toEqual(applyPolicy(frozen, terms));
    expect(applyPolicy({ ...given, adjustments: [...rows, { score }] }, terms).score).toBe(score);
    expect(given).toEqual(before);
  });
});

const withPart = (given, part, adjustments) => ({ ...given, problems: [...given.problems, part], adjustments });
const totalsOf = ({ rawScore, penalty, added, score, maxScore, status }) => [
  rawScore,
  penalty,
  added,
  score,
  maxScore,
  status,
];

test('once marked, a person’s part counts as a problem that earned as much, in any order of the rows', () => {
  holds(work, policy, personsPart, points, (given, terms, { part, rows, score }, add) => {
    const judged = applyPolicy(
      withPart(given, { problem: 'style', earned: score, maxScore: part.maxScore }, [{ add }]),
      terms,
    );
    for (const markedSoFar of [false, true])
      for (const ordered of [rows, rows.toReversed()]) {
        const marked = applyPolicy(withPart(given, part, [...ordered, { add }]), { ...terms, markedSoFar });
        expect(totalsOf(marked)).toEqual(totalsOf(judged));
      }
  });
});

test('one missing mark leaves no total, unless the teacher gives one or asks for what is marked so far', () => {
  holds(work, policy, personsPart, fc.nat(), points, (given, terms, { part, rows }, pick, score) => {
    const missing = rows[pick % rows.length];
    const rest = [...rows.filter((row) => row !== missing), { problem: missing.problem, comment: 'x', add: 1 }];
    const outcome = (adjustments, markedSoFar) =>
      applyPolicy(withPart(given, part, adjustments), { ...terms, markedSoFar });
    expect(outcome(rest)).toMatchObject({ status: 'unmarked', rawScore: null, score: null });
    const withZero = outcome([...rest, { ...missing, score: 0 }]);
    expect([withZero.status, typeof withZero.score]).toEqual([undefined, 'number']);
    expect(outcome(rest, true)).toMatchObject({ status: 'unmarked', score: withZero.score });
    const overridden = outcome([...rest, { score }]);
    expect([overridden.status, overridden.score]).toEqual([undefined, score]);
  });
});

test('what is marked so far never stands in for a problem that has no score', () => {
  holds(work, policy, personsPart, (given, terms, { part }) => {
    const unjudged = { ...given, problems: given.problems.with(0, { ...given.problems[0], earned: null }) };
    expect(applyPolicy(withPart(unjudged, part, []), { ...terms, markedSoFar: true }).score).toBeNull();
  });
});

const BERLIN = Zone.named('Europe/Berlin');
const utc = (text, role = 'due') => new Date(BERLIN.instantOf(readTime(text), role)).toISOString();

test.each([
  ['2026-03-21T23:59:00+01:00', '2026-03-21T22:59:00.000Z'],
  ['2026-03-21 23:59:00 -0530', '2026-03-22T05:29:00.000Z'],
  ['2026-03-21T23:59:00.123Z', '2026-03-21T23:59:00.000Z'],
  ['2026-07-21 23:59', '2026-07-21T21:59:00.000Z'],
  ['3/21/2026 11:59 PM', '2026-03-21T22:59:00.000Z'],
  ['21/03/26 12:05 am', '2026-03-20T23:05:00.000Z'],
  ['01.03.2026 23:59', '2026-03-01T22:59:00.000Z'],
  ['Saturday, 21 March 2026, 11:59 PM', '2026-03-21T22:59:00.000Z'],
  ['2026-03-21 24:00', '2026-03-21T23:00:00.000Z'],
  ['2026/3/1', '2026-03-01T22:59:59.000Z'],
])('%s is read as it was meant', (text, instant) => {
  expect(utc(text)).toBe(instant);
});

test('a time that could be two is refused, or read in the student’s favour', () => {
  expect(
    ['3/8/2026 23:59', '2026-02-30', '2026-03-01 25:00', '46089.99', 'Friday', '2026 March 1 23'].map(readTime),
  ).toEqual(['could have the day or the month first', ...Array(5).fill('is not a date and time')]);
  expect([utc('2026-10-25 02:30'), utc('2026-10-25 02:30', 'submitted')]).toEqual([
    '2026-10-25T01:30:00.000Z',
    '2026-10-25T00:30:00.000Z',
  ]);
  // The clocks skip this hour.
  expect([utc('2026-03-29 02:30'), utc('2026-03-29 02:30', 'submitted')]).toEqual([
    '2026-03-29T01:30:00.000Z',
    '2026-03-29T00:30:00.000Z',
  ]);
  expect(BERLIN.show(Date.UTC(2026, 6, 1))).toBe('2026-07-01T02:00:00+02:00');
});

test.each([
  ['2026-10-31 20:00', '2026-11-01 20:00', 1],
  ['2026-10-31 20:00', '2026-11-01 20:01', 2],
  ['2026-03-07 20:00', '2026-03-08 20:00', 1],
  ['2026-03-07 20:00', '2026-03-08 20:01', 2],
  ['2026-03-01 20:00', '2026-03-10 20:30', 10],
  ['2026-10-31', '2026-11-01 23:59:59', 1],
])('a late day is a day of the calendar: due %s, handed in %s', (due, submitted, days) => {
  const zone = Zone.named('America/New_York');
  const work = { problems: TWO, submitted: zone.instantOf(readTime(submitted), 'submitted'), adjustments: [] };
  const terms = { ...POLICY, zone, due: zone.instantOf(readTime(due), 'due') };
  expect(applyPolicy(work, terms).problems[0].daysLate).toBe(days);
});

test('only the end result is rounded', () => {
  const thirds = ['a', 'b', 'c'].map((problem) => ({ problem, earned: 1 / 3, maxScore: 1 }));
  expect([scoreOf(0, [], thirds), scoreOf(DAY, [], thirds)]).toEqual([1, 0.9]);
});
