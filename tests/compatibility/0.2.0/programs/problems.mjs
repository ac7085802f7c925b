import assert from 'node:assert/strict';
import { command, holds, json, outcomeOf } from '../support.mjs';

const run = (exitCode, line) => outcomeOf(json(exitCode, `run ${line}`).results[0]);

holds('class', run(0, 'counter mine/counter.ts'));
holds('driver', run(0, 'rotate mine/rotate.ts'));
holds('vitest', run(0, './twice mine/twice.ts'));
holds('vitest-skipped', run(1, './twice mine/twice.ts --run-skipped'));
holds('jest-group', run(1, 'stack class/s102/stack.js --case size.test.js --case Edge*'));

command(0, 'new pairs --kind function');
assert.equal(json(0, 'run pairs problems/pairs/reference.ts --case sample').results[0].verdict, 'AC');
