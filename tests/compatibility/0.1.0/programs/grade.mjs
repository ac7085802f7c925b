import assert from 'node:assert/strict';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { command, holds, holdsReport, json, read } from '../support.mjs';

const [grades, upload] = [read('reports/grades.csv'), read('reports/upload-roster.csv')];
const earlier = readdirSync('reports').filter((name) => name.endsWith('.json'));
const earlierTexts = () => earlier.map((name) => read(`reports/${name}`));
const before = earlierTexts();

const GRADE = 'grade sum class --roster roster.csv --column Sum --unconfined';
holdsReport(await json(0, GRADE));
assert.deepEqual(earlierTexts(), before);
assert.equal(read('reports/upload-roster.csv'), upload);
assert.ok(existsSync('reports/index.html') && existsSync('reports/feedback/Student-A-s101.html'));

// Every column keeps its place. The notes are sentences, and new columns may follow them.
const columns = (text) => text.split(/\r?\n/).map((row, at) => row.split(',').slice(0, at === 0 ? 12 : 11));
assert.deepEqual(columns(read('reports/grades.csv')), columns(grades));

for (const level of ['verdict', 'input']) {
  assert.deepEqual((await json(0, `${GRADE} --cache --reveal ${level}`)).runs, { fresh: 0, cached: 15 });
}

const hunted = await json(0, `${GRADE} --hunt --hunt-time 0.1 --reveal all`);
assert.deepEqual([typeof hunted.results[0].huntedInputs, hunted.results[4].score], ['number', 100]);

writeFileSync('roster.csv', read('roster.csv').replace('20.00', ''));
const judging = '--time-limit 9 --memory-limit 400 --output-limit 2 --compare float --tolerance 0.1 --jobs 2';
const rest = '--points 10 --entry s104=second.ts --no-cache --sandbox portable --out out --format junit';
holds('grade-flags', await json(0, `${GRADE} ${judging} ${rest}`));
assert.equal(read('out/upload-roster.csv').split('\n')[2], 'Student A,101,a,s101,Section 1,10,1');
await command(2, 'grade sum class --typecheck --sandbox portable');
