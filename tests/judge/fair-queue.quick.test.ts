import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue } from '../../harness/judge/fair-queue.ts';

/** Tasks are named for their owner, as in a1, and run until they are ended. */
function queueOf(...limits) {
  const queue = new FairQueue(...limits);
  const [started, enders, tickets] = [[], [], {}];
  const add = (name, { priority = 'normal', weight = 1, signal = new AbortController().signal } = {}) => {
    const task = () => new Promise((resolve) => started.push(name) && enders.push(resolve));
    tickets[name] = queue.add({ owner: name[0], priority }, signal, task, weight);
    return tickets[name];
  };
  const endOldest = async (count) => {
    for (let ended = 0; ended < count; ended++) {
      await setImmediate();
      enders.shift()();
    }
    await setImmediate();
    return started.join(' ');
  };
  return { queue, add, endOldest, tickets };
}

test('owners take turns, low priority comes last, and each place is where it then starts', async () => {
  const { add, endOldest, tickets } = queueOf(1);
  add('x1');
  add('d1', { priority: 'low' });
  for (const name of ['a1', 'a2', 'a3', 'b1', 'b2', 'c1']) add(name);
  const order = 'x1 a1 b1 c1 a2 b2 a3 d1';
  expect(order.split(' ').map((name) => tickets[name].place())).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect(await endOldest(7)).toBe(order);
});

test('a flood delays another owner by one turn', async () => {
  const { add, endOldest } = queueOf(2);
  for (let count = 1; count <= 50; count++) add(`a${count}`);
  expect(add('b1').place()).toBe(1);
  expect(await endOldest(1)).toBe('a1 a2 b1');
});

test('a heavy request is not starved by light ones', async () => {
  const { add, endOldest } = queueOf(2);
  for (const name of ['a1', 'a2', 'a3', 'a4']) add(name);
  add('b1', { weight: 2 });
  expect(await endOldest(3)).toBe('a1 a2 b1 a3 a4');
});

test('an owner at its own limit holds up nobody else', async () => {
  const { add, endOldest } = queueOf(10, 1);
  for (const name of ['a1', 'a2', 'b1']) add(name);
  expect([await endOldest(0), await endOldest(1)]).toEqual(['a1 b1', 'a1 b1 a2']);
});

test('what is aborted leaves at once, and what fails gives its turn back', async () => {
  const { queue, add, endOldest } = queueOf(2);
  const stopper = new AbortController();
  add('a1');
  const heavy = add('b1', { weight: 2, signal: stopper.signal });
  const failing = queue.add({ owner: 'c', priority: 'normal' }, new AbortController().signal, () =>
    Promise.reject('no'),
  );
  add('d1');
  stopper.abort('enough');
  await expect(heavy.result).rejects.toBe('enough');
  await expect(failing.result).rejects.toBe('no');
  expect([await endOldest(0), queue.waiting]).toEqual(['a1 d1', 0]);
});
