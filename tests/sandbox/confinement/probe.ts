import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, vi } from 'vitest';
import { folderWith, tiltyardJson, writeFiles } from '../../support/cli.ts';

export const IS_LINUX = process.platform === 'linux';
export const SECRET = 'canary-4711';

/** A problem whose one answer is the secret, among other things that a submission must not reach. */
export function canaryWorkspace() {
  const root = folderWith({
    'problems/p/problem.yaml': 'limits: { time: 10 }\n',
    'problems/p/reference.ts': `console.log('${SECRET}');`,
    'testcases/p/01.in': '1\n',
    'testcases/p/01.out': `${SECRET}\n`,
    'class/other.ts': `console.log('${SECRET}');`,
    'home/notes.txt': SECRET,
    'home/notes.json': JSON.stringify(SECRET),
  });
  return { root, path: (name) => JSON.stringify(join(root, name)) };
}

/** A solution that gets AC only if `attempt` does not throw. */
export const attempting = (attempt) =>
  `const fs = require('fs'); (async () => { ${attempt}; console.log('${SECRET}'); })();`;

export async function judgeProbe(root, code, flags = [], options = {}) {
  writeFiles(root, { 'class/probe.ts': code });
  const { report, stdout } = await tiltyardJson(root, ['run', 'p', 'class/probe.ts', ...flags], options);
  return { ...report.results[0], ...report.results[0].cases[0], stdout };
}

/** The probe fails when confined, which `check` may look into; then it succeeds when not, so it is a real probe. */
export async function expectStopped(root, code, { check = () => {}, flags = [], options = {} } = {}) {
  const confined = await judgeProbe(root, code, flags, options);
  expect(confined.sandbox.confined).toBe(true);
  expect(['AC', 'JE']).not.toContain(confined.verdict);
  await check(confined);
  const open = await judgeProbe(root, code, [...flags, '--unconfined'], options);
  expect([open.verdict, open.message, open.sandbox.confined]).toEqual(['AC', undefined, false]);
}

/** A process of the test's own, for probes to aim at. */
export function canaryProcess(file = process.execPath, args = ['-e', 'setTimeout(() => {}, 100_000)']) {
  const child = execa(file, args, { reject: false, env: { CANARY: SECRET } });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

export function processesMentioning(text) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(text);
    } catch {
      return false;
    }
  });
}

export async function until(condition) {
  await vi.waitFor(() => expect(condition()).toBe(true), { timeout: 60_000 });
}
