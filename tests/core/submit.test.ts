import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openHarness } from '../../harness/index.ts';
import { folderWith } from '../support/cli.ts';
import { zipOf } from '../support/zip.ts';

const PROBLEM = {
  'p/problem.yaml': 'limits: { time: 60 }',
  'p/testcases/1.in': '1',
  'p/testcases/1.out': '42',
  'p/testcases/2.in': '2',
  'p/testcases/2.out': '42',
};
const READ = "require('fs').readFileSync(0);";
const program = (content) => [{ path: 'main.js', content }];
const RIGHT = program('console.log(42)');
const ENDLESS = program('for (;;);');

const fullQueue = (words) => expect.objectContaining({ code: 'queue-full', message: expect.stringContaining(words) });

async function loaded(settings, options) {
  const folder = folderWith(PROBLEM);
  const harness = await openHarness({ unconfined: true, ...settings });
  onTestFinished(harness.close);
  const snapshot = await harness.load(join(folder, 'p'), options);
  return { folder, harness, submit: (files, more) => harness.submit(snapshot, files, more) };
}

test('files, folders and zips are judged from memory, with each case as it comes', async () => {
  const { submit } = await loaded();
  const project = { 'src/main.js': "console.log(require('./lib/n.js'))", 'src/lib/n.js': 'module.exports = 42' };
  const files = Object.entries(project).map(([path, text]) => ({ path, content: Buffer.from(text) }));
  const events = [];
  const { result } = submit(files, { owner: 'ada', onEvent: ({ type, done }) => events.push([type, done]) });
  for (const { content } of files) content.fill(0);
  expect(await result).toMatchObject({ status: 'graded', score: 100, student: { id: 'ada' } });
  expect(events).toEqual([
    ['start', undefined],
    ['case', 1],
    ['case', 2],
  ]);
  const zipped = await submit([{ path: 'work.zip', content: await zipOf(project) }], { cases: ['2'] }).result;
  expect(zipped.cases).toMatchObject([{ name: '2', verdict: 'AC' }]);
});

test('an unclear entry is a question, which the next submission answers', async () => {
  const { submit } = await loaded();
  const files = [
    { path: 'first.js', content: `${READ} console.log(42)` },
    { path: 'second.js', content: `${READ} console.log(7)` },
  ];
  expect(await submit(files).result).toMatchObject({
    status: 'ambiguous',
    score: null,
    candidates: ['first.js', 'second.js'],
  });
  expect((await submit(files, { entry: 'first.js' }).result).score).toBe(100);
  const nested = files.map(({ path, content }) => ({ path: `.\\src\\${path}`, content }));
  expect((await submit(nested, { entry: nested[0].path }).result).score).toBe(100);
  await expect(submit(files, { entry: 'third.js' }).result).rejects.toThrow('third.js is not a source file');
});

test('what holds no program gets a status, and what is no upload is refused', async () => {
  const { submit, harness } = await loaded();
  const outcomeOf = async (files) => {
    const { status, score } = await submit(files).result;
    return [status, score];
  };
  expect(await outcomeOf([])).toEqual(['no-solution', null]);
  expect(await outcomeOf([{ path: 'a.zip', content: 'no zip' }])).toEqual(['unreadable', null]);
  expect(await outcomeOf([...RIGHT, ...RIGHT])).toEqual(['unreadable', null]);
  expect(await outcomeOf(program('let let'))).toEqual(['compile-error', 0]);
  for (const path of ['../main.js', '/main.js', '', 'a/'])
    expect(() => submit([{ path, content: '' }])).toThrow('cannot be the path');
  expect(() => submit([{ path: 'main.js' }])).toThrow('not files to submit');
  expect(() => submit(RIGHT, { priority: 'high' })).toThrow("priority cannot be 'high'");
  expect(() => harness.submit({}, RIGHT)).toThrow("not one of this harness's");
});

test('a flood delays another owner by one turn, and low priority waits for all', async () => {
  const { submit } = await loaded({ jobs: 1 });
  const started = [];
  const add = (owner, priority) =>
    submit(RIGHT, { owner, priority, onEvent: ({ type }) => type === 'start' && started.push(owner) });
  const flood = Array.from({ length: 5 }, () => add('flood'));
  const [low, other] = [add('low', 'low'), add('other')];
  expect([flood[0], other, flood[4], low].map(({ place }) => place())).toEqual([0, 1, 4, 5]);
  await Promise.all([...flood, low, other].map(({ result }) => result));
  expect(started).toEqual(['flood', 'flood', 'other', 'flood', 'flood', 'flood', 'low']);
});

test('a full queue refuses, one owner cannot fill it, and a submission that is stopped makes room', async () => {
  const { submit } = await loaded({ jobs: 1, mostWaiting: 2, mostWaitingPerOwner: 1 });
  const stopper = new AbortController();
  const endless = Array.from({ length: 3 }, () =>
    submit(ENDLESS, { owner: 'flood', signal: stopper.signal }).result.catch((reason) => reason),
  );
  expect(() => submit(RIGHT, { owner: 'flood' })).toThrow(fullQueue('too many submissions waiting'));
  const patient = submit(RIGHT, { owner: 'ada' });
  expect(() => submit(RIGHT, { owner: 'bob' })).toThrow(fullQueue('The queue is full'));
  stopper.abort('enough');
  expect(await Promise.all(endless)).toEqual(Array(3).fill('enough'));
  expect((await patient.result).score).toBe(100);
  expect((await submit(RIGHT, { owner: 'bob' }).result).score).toBe(100);
});

test('the same work is run once, whoever hands it in, and its cases are still announced', async () => {
  const { submit, folder } = await loaded({}, { cacheFolder: folderWith() });
  const log = join(folder, 'log');
  const files = program(`require('fs').appendFileSync(${JSON.stringify(log)}, '+'); console.log(42)`);
  await submit(files, { owner: 'ada' }).result;
  const events = [];
  const again = await submit(files, { owner: 'bob', onEvent: ({ type }) => events.push(type) }).result;
  expect([again.score, readFileSync(log, 'utf8'), events]).toEqual([100, '++', ['start', 'case', 'case']]);
});

test('closing the harness ends what runs and what waits, with no result', async () => {
  const { submit, harness, folder } = await loaded({ jobs: 1 });
  const flag = join(folder, 'flag');
  const files = program(`require('fs').writeFileSync(${JSON.stringify(flag)}, ''); for (;;);`);
  const endings = Array.from({ length: 3 }, () => submit(files).result.catch(({ message }) => message));
  await expect.poll(() => existsSync(flag), { timeout: 60_000 }).toBe(true);
  await harness.close();
  expect(await Promise.all(endings)).toEqual(Array(3).fill('The harness is closed.'));
});
