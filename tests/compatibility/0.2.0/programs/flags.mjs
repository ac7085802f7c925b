import assert from 'node:assert/strict';
import { command, json, read, write } from '../support.mjs';

const [RIGHT, WRONG] = ['class/s101/sum.js', 'class/s102/sum.js'];

assert.equal(command(0, `try ${RIGHT} --input testcases/sum/large/1.in`), '1500\n');
assert.equal(json(0, `run sum ${WRONG} --checker mine/checker.js --stderr`).results[0].score, 100);

write('node_modules/plus/package.json', '{ "name": "plus", "version": "1.0.0" }');
write('node_modules/plus/index.js', 'module.exports = (a, b) => a + b;');
write('mine/plus.js', read(RIGHT).replace('a + b', "require('plus')(a, b)"));
assert.equal(json(0, 'run sum mine/plus.js --package plus --case sample').results[0].verdict, 'AC');
assert.match(command(0, `bundle ${RIGHT} --node 16`), /console\.log/);

assert.match(command(0, 'show sum --format html'), /<math/);
command(0, 'export sum --out packages --pass-fail --kattis-version 2023-07-draft');
assert.match(read('packages/sum/problem.yaml'), /2023-07-draft/);

// These take long, or wait for others. It is enough here that each flag is still offered.
const FLAGS = {
  grade: '--git-times --layout --hunt-runs --save --group',
  harden: '--generator --against --seed --runs --save --group',
  stress: '--slowest --most-memory --checker --validator',
  listen: '--template --port --once',
  try: '--inspect',
  verify: '--cache',
};
for (const [name, flags] of Object.entries(FLAGS)) {
  const offered = command(0, `${name} --help`).match(/--[\w-]+/g);
  for (const flag of flags.split(' ')) assert.ok(offered.includes(flag), `${name} ${flag}`);
}
