import assert from 'node:assert/strict';
import { cpSync, existsSync } from 'node:fs';
import { command, holds, json, outcomeOf } from '../support.mjs';

function tryKit(kit, problem, file) {
  cpSync(`class/s101/${file}`, `${kit}/${file}`);
  return outcomeOf(json(0, `run ${problem} ${file}`, { cwd: kit }).results[0]);
}

for (const id of ['sum', 'larger', 'stack']) holds(`kit-${id}`, tryKit(`kits/${id}`, '.', `${id}.js`));

// A kit that was handed out can be written again.
command(0, 'kit sum --out kits/sum --starter starter');
assert.ok(['README.md', 'statement.html', 'starter/sum.js'].every((name) => existsSync(`kits/sum/${name}`)));

command(0, 'kit assignment.yaml --out homework --with provided');
holds('kit-larger', tryKit('homework', 'public/max', 'larger.js'));
