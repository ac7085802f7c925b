// Loaded before a generator that has a process of its own. The plan is in its working folder, and the number of draws
// goes to stderr.
import { readFileSync, writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { Draws } from './draws.ts';

if (isMainThread) {
  const draws = new Draws(JSON.parse(readFileSync('.draws.json', 'utf8')), () => process.exit(1));
  Math.random = draws.random;
  process.on('exit', (code) => code === 0 && writeSync(2, `\ntiltyard draws ${draws.count}\n`));
}
