// What the programs share. Each runs in its own copy of workspace/, with tiltyard installed beside it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const manifest = createRequire(import.meta.url).resolve('tiltyard/package.json');
export const read = (path) => readFileSync(path, 'utf8');
const COMMAND = join(dirname(manifest), JSON.parse(read(manifest)).bin.tiltyard);

export function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Runs the command, which must end with this exit code. Gives what it printed. */
export function command(exitCode, line, options) {
  const settings = { encoding: 'utf8', timeout: 200_000, killSignal: 'SIGKILL', ...options };
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...line.split(' ')], settings);
  assert.equal(status, exitCode, `The exit code of "${line}"\n${stdout}${stderr}`);
  return stdout;
}

export const json = (exitCode, line, options) => JSON.parse(command(exitCode, `${line} --json`, options));

/** The value is what stored/<name>.json has. */
export function holds(name, value) {
  const { RECORD_INTO } = process.env;
  const file = RECORD_INTO ? join(RECORD_INTO, `${name}.json`) : new URL(`stored/${name}.json`, import.meta.url);
  const text = `${JSON.stringify(value, null, 1)}\n`;
  if (RECORD_INTO && !existsSync(file)) writeFileSync(file, text);
  assert.deepEqual(JSON.parse(text), JSON.parse(read(file)), name);
}

export const pick = (object, keys) => Object.fromEntries(keys.split(' ').map((key) => [key, object[key]]));

/** What a result says of the solution, with no measurement and no sentence. */
export const outcomeOf = (result) => ({
  ...pick(result, 'verdict score maxScore publicOnly'),
  groups: result.groups.map((group) => pick(group, 'name score maxScore')),
  cases: Object.fromEntries(result.cases.map(({ name, verdict }) => [name, verdict])),
});

/** The report of the assignment, as the release left it in the workspace. */
export const STORED_REPORT = join('reports', readdirSync('reports').find((name) => name.endsWith('.json')));
