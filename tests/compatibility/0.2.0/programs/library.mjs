import assert from 'node:assert/strict';
import * as tiltyard from 'tiltyard';
import { holds, outcomeOf, write } from '../support.mjs';

const { fillRoster, loadProblem, openHarness, renderFeedback, renderFeedbackZip, renderReport } = tiltyard;
for (const name of ['harden', 'verify', 'generate']) assert.equal(typeof tiltyard[name], 'function');

const harness = await openHarness({ workspace: '.', jobs: 2, unconfined: true });
const result = await harness.judge(loadProblem('stack'), 'class/s102/stack.js');
holds('library-tests', outcomeOf(result));
assert.match(renderReport(result, 'junit'), /<testsuite/);
assert.equal(JSON.parse(renderReport(result, 'gradescope')).tests.length > 0, true);

const loose = { against: 'class/s101/sum.js', generator: 'mine/generator.js', seed: 1, shrinkSeconds: 0 };
assert.equal((await harness.stress(null, 'class/s102/sum.js', loose)).counterexample.verdict, 'WA');
assert.equal((await harness.verify('sum')).command, 'verify');

write('pair/s101.js', 'console.log(20);');
write('pair/s102.js', 'console.log(0);');
write('extra.csv', 'id,add\ns102,5\n');
const report = await harness.grade('sum', 'pair', { roster: 'roster.csv', adjustments: 'extra.csv', reportFolder: 'reports' });
const rows = Buffer.from(fillRoster(report)).toString().split(/\r?\n/);
assert.deepEqual(rows.slice(2, 4), ['Student A,101,a,s101,Section 1,16', 'Student B,102,b,s102,Section 1,2']);
assert.match(renderFeedback(report, 's102', { reveal: 'verdict' }), /Try zero\./);
assert.equal(typeof renderFeedbackZip, 'function');

await harness.close();
await assert.rejects(harness.judge('sum', 'pair/s101.js'));
