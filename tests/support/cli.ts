import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist', 'tiltyard.js');

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A folder holding these files, removed when the test ends. */
export function folderWith(files = {}, parent = tmpdir()) {
  const folder = realpathSync(mkdtempSync(join(parent, 'tiltyard-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** Runs the built command in a folder. Await it for the result, or keep it to signal the process. */
export function tiltyard(cwd, args, options = {}) {
  const env = { FORCE_COLOR: undefined, NO_COLOR: undefined, GITHUB_ACTIONS: undefined, ...options.env };
  return execa(process.execPath, [CLI, ...args], { cwd, reject: false, timeout: 280_000, ...options, env });
}

/** The same with --json; `report` is what it printed. */
export async function tiltyardJson(cwd, args, options = {}) {
  const run = await tiltyard(cwd, [...args, '--json'], options);
  // An interrupted command still reports what it had judged.
  if (run.timedOut) throw new Error(`Stopped after ${Math.round(run.durationMs)} ms: ${run.escapedCommand}`);
  if (!run.stdout) throw new Error(`No report; exit code ${run.exitCode}: ${run.stderr}`);
  return { ...run, report: JSON.parse(run.stdout) };
}

/** Judges one program on one case. Returns that case's result, over the solution's for a compile error. */
export async function judgeOnce(code, { input = '1\n', answer = '1\n', name = 'mine.ts', flags = [] } = {}) {
  const folder = folderWith({ 'cases/01.in': input, 'cases/01.out': answer, [name]: code });
  const { report } = await tiltyardJson(folder, ['run', 'cases', name, ...flags]);
  return { ...report.results[0], ...report.results[0].cases[0] };
}
