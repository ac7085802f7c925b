// What the programs share. Each runs in its own copy of workspace/, with tiltyard installed beside it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const manifest = createRequire(import.meta.url).resolve('tiltyard/package.json');
export const read = (path) => readFileSync(path, 'utf8');
const COMMAND = join(dirname(manifest), JSON.parse(read(manifest)).bin.tiltyard);

export const RIGHT = 'solutions/sum/accepted/right.ts';
export const WRONG = 'solutions/sum/wrong-answer/capped.ts';

export function start(file, args, options) {
  const child = spawn(file, args, { timeout: 100_000, killSignal: 'SIGKILL', ...options });
  const run = { stdout: '', stderr: '', kill: (signal) => child.kill(signal) };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (run[name] += text));
  const stop = () => child.kill('SIGKILL');
  process.on('exit', stop);
  run.ended = new Promise((resolve) => child.on('close', resolve)).finally(() => process.off('exit', stop));
  run.says = async (text) => {
    while (!(run.stdout + run.stderr).includes(text)) {
      assert.equal(child.exitCode ?? child.signalCode, null, `ended before "${text}": ${run.stdout}${run.stderr}`);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  };
  return run;
}

export const startCommand = (line, options) => start(process.execPath, [COMMAND, ...line.split(' ')], options);

/** Runs the command, which must end with this exit code. Gives what it printed. */
export async function command(exitCode, line, options) {
  const run = startCommand(line, options);
  assert.equal(await run.ended, exitCode, `The exit code of "${line}"\n${run.stdout}${run.stderr}`);
  return run.stdout;
}

export const json = async (exitCode, line, options) => JSON.parse(await command(exitCode, `${line} --json`, options));

const words = (text) => new Set(text.split(/\s+/));
/** Measurements, facts of the machine, and sentences for people: only their type is promised. */
const VARYING = words(`startedAt cpuMs wallMs memoryKiB inputsPerSecond runtime worker system available confined
  protections slowestAccepted fastestTooSlow huntedInputs originalBytes original
  message hints summary detail reason pathReason notes notices warnings faults stderr`);
/** Lists that may gain items. */
const GROWING = words('checks abilities files');

function assertHolds(now, then, path, isVarying) {
  const key = path.split('.').at(-1);
  const loose = isVarying || VARYING.has(key) || /sandbox\.name$|^stress.*\.runs$/.test(path);
  if (key === 'rerunAlone') return;
  if (then === null || typeof then !== 'object') {
    const [found, stored] = loose ? [typeof now, typeof then] : [now, then];
    assert.equal(found, stored, `${path} was ${JSON.stringify(then)}, and is ${JSON.stringify(now)}`);
  } else if (!Array.isArray(then)) {
    assert.ok(now && typeof now === 'object', `${path} is no longer an object`);
    for (const name of Object.keys(then)) assertHolds(now[name], then[name], `${path}.${name}`, loose);
  } else if (GROWING.has(key)) {
    const label = (item) => (typeof item === 'string' ? item : [item.problem, item.name, item.file].join());
    for (const item of then) {
      const same = now.find((each) => label(each) === label(item));
      assertHolds(same, item, `${path}.${label(item)}`, loose);
    }
  } else {
    assert.ok(Array.isArray(now), `${path} is no longer a list`);
    if (!loose) assert.equal(now.length, then.length, `${path} has another length`);
    for (const [at, item] of then.slice(0, now.length).entries()) assertHolds(now[at], item, `${path}.${at}`, loose);
  }
}

const portable = (value) => JSON.stringify(value, null, 1).replaceAll(process.cwd(), '<workspace>');

/** The value has every key and stable value of stored/<name>.json. It may have more keys. */
export function holds(name, value) {
  const { RECORD_INTO } = process.env;
  const file = RECORD_INTO ? join(RECORD_INTO, `${name}.json`) : new URL(`stored/${name}.json`, import.meta.url);
  if (RECORD_INTO && !existsSync(file)) writeFileSync(file, `${portable(value)}\n`);
  assertHolds(JSON.parse(portable(value)), JSON.parse(read(file)), name);
  return value;
}

/** The one JSON report of this command in the folder. */
export function savedReport(folder, name) {
  const files = readdirSync(folder).filter((file) => new RegExp(`^${name}-\\d{8}T\\d{6}-\\w+\\.json$`).test(file));
  assert.equal(files.length, 1);
  return JSON.parse(read(join(folder, files[0])));
}

/** The same as `holds`, against the report that the release left in the workspace. */
export function holdsReport(value) {
  const stored = savedReport(fileURLToPath(new URL('workspace/reports', import.meta.url)), value.command);
  assertHolds(value, stored, value.command);
}
