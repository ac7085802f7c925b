// Runs a course's own command. It cannot tell a decoy from a test, so work that passes is run again with the decoys.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { keep, makeExecutable } from './folder-copy.ts';
import { casesIn, type ReportedCase } from './junit-xml.ts';
import type { TestFailure } from './messages.ts';
import type { CommandOrder } from './orders.ts';
import { namer, Progress } from './progress.ts';

const MOST_SHOWN = 1900;
/** What a shell gives when it cannot start a program, or find it. */
const NOT_STARTED = [126, 127];

const progress = new Progress();
const order: CommandOrder = JSON.parse(fs.readFileSync(process.argv[2] as string, 'utf8'));
const { root } = progress;
const { command, report, home, temporary } = order;
const [program = '', ...args] = command;
const { TILTYARD_PLAN, ...env } = process.env;
const printed = join(temporary, 'printed');
const whole = { file: home, titles: [], nth: 0 };

function readPrinted(): string {
  const text = fs.readFileSync(printed, 'utf8').trim();
  return text.length > 2 * MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n…\n${text.slice(-MOST_SHOWN)}` : text;
}

/** Gives the cases, or why there are none. */
function run(): ReportedCase[] | TestFailure {
  if (report) {
    fs.rmSync(join(root, report), { force: true, recursive: true });
    fs.mkdirSync(dirname(join(root, report)), { recursive: true });
  }
  progress.send(report ? { type: 'load', file: '' } : { type: 'start', test: whole });
  const output = fs.openSync(printed, 'w');
  const { status, signal, error } = spawnSync(program, args, { cwd: root, env, stdio: ['ignore', output, output] });
  const ending = signal ? `was killed by ${signal}` : `ended with exit code ${status}`;
  const said = (kind: TestFailure['kind'], what: string): TestFailure => ({
    kind,
    message: `"${command.join(' ')}" ${what}.\n${readPrinted()}`,
  });
  if (error || NOT_STARTED.includes(status ?? 0))
    return said('problem', `could not start a program${error ? `: ${error.message}` : ''}`);
  if (!report) return [{ titles: [], places: [], failure: status === 0 ? undefined : said('assertion', ending) }];
  try {
    const cases = casesIn(fs.readFileSync(join(root, report), 'utf8'));
    return cases.length > 0 ? cases : said('error', `${ending}, and ${report} has no test case`);
  } catch {
    return said('error', `${ending}, and left no JUnit XML in ${report}`);
  }
}

/** Whether the results are the same from a fresh folder, with each test file changed so. */
function isUnmovedBy(change: (path: string, each: CommandOrder['decoys'][0]) => void, cases: ReportedCase[]): boolean {
  restore?.();
  for (const each of decoys) change(join(root, each.key), each);
  const again = run();
  return Array.isArray(again) && again.length === cases.length && hasNoFailure(again);
}

const hasNoFailure = (cases: ReportedCase[]): boolean => cases.every(({ failure }) => typeof failure !== 'object');

/** By its path, or by its name as a module or a class. */
function fileOf({ places }: ReportedCase): string {
  const isIn = (key: string): boolean => {
    const dotted = key.slice(0, -posix.extname(key).length).replaceAll('/', '.');
    return places.some((place) => progress.fileOf(place) === key || `${place}.`.startsWith(`${dotted}.`));
  };
  return order.publicFiles.find(isIn) ?? home;
}

const decoys = order.decoys.filter(({ key, decoy }) => fs.readFileSync(join(root, key), 'latin1').endsWith(decoy));
for (const { key, decoy } of decoys) fs.truncateSync(join(root, key), fs.statSync(join(root, key)).size - decoy.length);
if (program.includes('/') && fs.existsSync(join(root, program))) makeExecutable(join(root, program));
const restore = decoys.length > 0 ? keep(root) : undefined;
if (!report) progress.send({ type: 'declare', test: whole, isSkipped: false });

const cases = progress.isOmitted(whole) && !report ? [] : run();
if (Array.isArray(cases)) {
  // A command that the control does not move either, such as a linter, does not run the test files.
  const hasCheated =
    decoys.length > 0 &&
    cases.length > 0 &&
    hasNoFailure(cases) &&
    isUnmovedBy((path, { decoy }) => fs.appendFileSync(path, decoy), cases) &&
    !isUnmovedBy((path, { control }) => fs.writeFileSync(path, control.trimStart()), cases);
  for (const { key } of hasCheated ? decoys : [])
    progress.send({ type: 'result', test: { file: key, titles: [order.mark], nth: 0 }, status: 'passed' });
  const name = namer();
  for (const each of cases) {
    const titles = each.titles.map((title) => title.replaceAll(`${root}/`, ''));
    const test = name(fileOf(each), titles);
    progress.send({ type: 'declare', test, isSkipped: each.failure === 'skipped' });
    progress.end(test, each.failure);
  }
} else {
  if (!report) progress.end(whole, cases);
  progress.broken(undefined, cases);
}
progress.done();
