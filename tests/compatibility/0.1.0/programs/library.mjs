import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { grade, InputError, JudgeError, judge, loadProblem, stress } from 'tiltyard';
import * as authoring from 'tiltyard/authoring';
import { holds, RIGHT, WRONG } from '../support.mjs';

for (const name of ['defineGenerator', 'defineValidator', 'defineChecker', 'defineInteractor']) {
  const given = () => true;
  assert.equal(authoring[name](given), given);
}

for (const reference of ['sum', 'split', 'guess', 'half', 'cases', 'packages/double']) {
  holds(`problem-${reference.split('/').at(-1)}`, loadProblem(reference));
}
assert.deepEqual([loadProblem('camelot').id, loadProblem('knight-moves').id], ['camelot', 'knight-moves']);
const overrides = { timeMs: 9000, memoryMiB: 400, outputMiB: 2, comparison: { mode: 'float', tolerance: 0.1 } };
holds('library-overrides', await judge(loadProblem('cases', overrides), 'loose/near.ts'));

// A problem is plain data, and a changed copy is judged as it stands.
const sum = loadProblem(resolve('problems/sum'));
const altered = {
  ...JSON.parse(JSON.stringify(sum)),
  id: 'altered',
  limits: { ...sum.limits, timeMs: 7000 },
  groups: [{ name: 'large', points: 7, scoring: 'per-case' }],
  cases: sum.cases.filter(({ group }) => group === 'large'),
  comparison: { mode: 'float', tolerance: 1 },
};
assert.equal(holds('library-altered', await judge(altered, WRONG)).score, 7);
const unchecked = { ...loadProblem('split'), programs: {} };
assert.equal((await judge(unchecked, 'solutions/split/accepted/other.js')).verdict, 'WA');
const double = loadProblem('packages/double');
const slower = { ...double, limits: { ...double.limits, timeMs: 7000 } };
holds('library-package', await judge(slower, 'packages/double/submissions/wrong_answer/low.js'));

let events = [];
const onEvent = (event) => events.push(event);
const firstOf = (...types) => types.map((type) => events.find((event) => event.type === type));
const shapeOf = (event) => Object.fromEntries(Object.entries(event).map(([key, value]) => [key, typeof value]));

const machine = { jobs: 1, sandbox: 'portable', unconfined: true, onEvent };
const result = await judge('sum', WRONG, { ...machine, cases: ['sample', 'l*', 'regression'], failFast: true });
holds('library-judge', { result, events });
assert.deepEqual([result.sandbox.name, result.sandbox.confined], ['portable', false]);
assert.equal((await judge('half', 'loose/imports.ts', { include: ['lib'] })).verdict, 'AC');
assert.equal((await judge('half', 'loose/mistyped.ts', { typecheck: true })).verdict, 'CE');

events = [];
holds('stress-library', await stress(sum, WRONG, { seed: 3, shrinkSeconds: 60, include: ['lib'], onEvent }));
assert.equal((await stress('sum', RIGHT, { runs: 7, onEvent })).runs, 7);
assert.equal((await stress('sum', RIGHT, { seconds: 0.2 })).counterexample, null);
holds('events-of-stress', firstOf('hunt', 'shrink').map(shapeOf));

events = [];
const groups = [{ name: 'small', points: 40, scoring: 'per-case' }];
const small = { ...sum, groups, cases: sum.cases.filter(({ name }) => name === 'small/01') };
const options = { roster: 'roster.csv', column: 'Other', points: 5, entries: ['s104=second.ts'], cacheFolder: 'kept' };
const graded = await grade(small, 'class', { ...options, unconfined: true, huntSeconds: 0.01, onEvent });
// How far so short a hunt gets is a matter of speed.
holds('library-grade', { ...graded, results: graded.results.map(({ counterexample, ...rest }) => rest) });
holds('events-of-grade', firstOf('class', 'student', 'hunt').map(shapeOf));
assert.equal((await grade(small, 'class', { ...options, unconfined: true })).runs.fresh, 0);

const reason = new Error('enough');
for (const call of [judge, stress, grade]) {
  await assert.rejects(call('sum', RIGHT, { signal: AbortSignal.abort(reason) }), (error) => error === reason);
}
const stopper = new AbortController();
const stopping = judge('sum', RIGHT, { signal: stopper.signal, onEvent: () => stopper.abort(reason) });
await assert.rejects(stopping, (error) => error === reason);

const isInputError = (error) => error instanceof InputError && error.name === 'InputError' && error.fix.length > 0;
assert.throws(() => loadProblem('absent'), isInputError);
await assert.rejects(judge('sum', 'absent.ts'), isInputError);
const [input, failure] = [new InputError('what', 'how'), new JudgeError('why')];
assert.deepEqual([input.message, input.fix, failure.name, failure.message], ['what', 'how', 'JudgeError', 'why']);
assert.ok(input instanceof Error && failure instanceof Error);
