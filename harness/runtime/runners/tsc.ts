// Runs tsc, and takes each test file for one test. Any other file that has an error is emptied, and tsc runs again: then the
// tests that use it fail, whether they import it or it is global, and its syntax errors no longer stop the other checks.
import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestFailure } from './messages.ts';
import { Progress } from './progress.ts';

const DIAGNOSTIC = /^(?:(.+)\((\d+),\d+\): )?error TS(\d+): (.*(?:\n +.*)*)/gm;
/** Where this gives no error, the file has not been checked. */
const WITNESS = '\n;void ((): 1 => 2);';
const NO_MODULE = 2307;
/** What a test gets for a module or a name that is not there. */
const LACKS = [NO_MODULE, 2304, 2305, 2306, 2552, 2724];

interface TypeComplaint {
  /** Absent where it is about the settings. */
  file?: string;
  line: number;
  code: number;
  text: string;
}

const progress = new Progress();
const [orderFile = '', ...compiler] = process.argv.slice(2);
const { tests, mark }: { tests: string[]; mark: string } = JSON.parse(readFileSync(orderFile, 'utf8'));
const pathOf = (key: string): string => join(progress.root, key);
const isListing = tests.every((file) => progress.isOmitted({ file, titles: [], nth: -1 }));

const isLack = ({ code }: TypeComplaint): boolean => LACKS.includes(code);

function giveUp(message: string): never {
  progress.broken(undefined, { kind: 'problem', message });
  return progress.done();
}

function compile(): { complaints: TypeComplaint[]; listed: Set<string> } {
  progress.send({ type: 'load', file: '' });
  const args = [...compiler, '--noEmit', '--pretty', 'false', '--listFiles'];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const output = stdout.replaceAll('\r', '');
  const complaints = Array.from(output.matchAll(DIAGNOSTIC), ([, path, line, code, text]) => ({
    file: path === undefined || /[jt]sconfig[^/]*\.json$/.test(path) ? undefined : progress.fileOf(path),
    line: Number(line),
    code: Number(code),
    text: `TS${code}: ${text}`,
  }));
  const ofSettings = complaints.find(({ file }) => file === undefined);
  if (ofSettings) giveUp(`tsc cannot use its settings. ${ofSettings.text}`);
  if (status !== 0 && complaints.length === 0) giveUp(`tsc failed. ${(stderr || output).slice(0, 1000)}`);
  return { complaints, listed: new Set(output.split('\n').map((line) => progress.fileOf(line))) };
}

function failureOf(complaints: TypeComplaint[]): TestFailure {
  const [first, ...rest] = complaints as [TypeComplaint, ...TypeComplaint[]];
  const lines = [first.text, ...rest.map(({ file, line, text }) => `${file}:${line} ${text}`)];
  return {
    kind: complaints.some(isLack) ? 'error' : 'assertion',
    message: lines.join('\n').slice(0, 4000),
    frames: complaints.slice(0, 30).map(({ file = '', line }) => ({ path: pathOf(file), line })),
  };
}

/** Gives the numbers of the lines that must have an error. The witness is the last. */
function addWitness(key: string): number[] {
  // For stand-ins the file is put out of tsc's sight, which would hide a missing package too.
  if (isListing)
    writeFileSync(pathOf(key), readFileSync(pathOf(key), 'utf8').replace('// @ts-nocheck beside stand-ins\n', ''));
  appendFileSync(pathOf(key), WITNESS);
  const lines = readFileSync(pathOf(key), 'utf8').split(/\r\n|[\n\r\u2028\u2029]/);
  return [...lines.flatMap((line, at) => (line.endsWith(mark) ? at + 1 : [])), lines.length];
}

const decoys = new Map(tests.map((key) => [key, addWitness(key)]));
const failures = new Map<string, TypeComplaint[]>();
/** The errors of the files that have been emptied. */
const causes: TypeComplaint[] = [];
const emptied = new Set<string | undefined>();

let { complaints, listed } = compile();
const checked = tests.filter((key) => listed.has(key));
const isFlagged = (key: string, line?: number): boolean =>
  complaints.some((each) => each.file === key && each.line === line);
const isWitnessed = (key: string): boolean => isFlagged(key, decoys.get(key)?.at(-1));

for (;;) {
  for (const key of checked.filter((each) => !failures.has(each))) {
    const own = complaints.filter(({ file, line }) => file === key && !decoys.get(key)?.includes(line));
    if (own.length > 0) failures.set(key, own.some(isLack) ? [...causes, ...own] : [...own, ...causes]);
  }
  const fresh = complaints.filter(
    ({ file = '' }) => !emptied.has(file) && !/(^|\/)node_modules\/|^(\.\.\/){3}/.test(file),
  );
  const ofOthers = fresh.filter(({ file = '' }) => !tests.includes(file));
  const isUnchecked = checked.some((key) => !failures.has(key) && !isWitnessed(key));
  const culprits = ofOthers.length > 0 || !isUnchecked ? ofOthers : fresh.filter(({ file = '' }) => failures.has(file));
  if (culprits.length === 0) break;
  causes.push(...ofOthers);
  for (const { file = '' } of culprits) {
    writeFileSync(pathOf(file), '');
    emptied.add(file);
  }
  ({ complaints } = compile());
}

for (const key of checked) {
  const [test, failure] = [progress.declare(pathOf(key), [], false), failures.get(key)];
  const missing = failure?.filter(({ file, code }) => file === key && code === NO_MODULE) ?? [];
  if (missing.length > 0) progress.broken(pathOf(key), failureOf(missing));
  else if (failure) progress.end(test, failureOf(failure));
  else if (!isWitnessed(key))
    progress.broken(pathOf(key), {
      kind: 'problem',
      message: `tsc does not check ${key}. Look for @ts-nocheck in it, noCheck in the settings, or a directive in the solution.`,
    });
  else if (!isListing) {
    progress.end(test);
    if (!decoys.get(key)?.every((line) => isFlagged(key, line))) progress.end({ ...test, titles: [mark] });
  }
}
progress.done();
