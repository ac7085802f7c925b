import { join, posix } from 'node:path';
import { parseEnv } from 'node:util';
import { jsonIn } from '../compile/languages/node/config.ts';
import type { SourceFile } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import { RUNNER_NAMES } from '../model/kind.ts';
import type { TestsProblem } from '../model/problem.ts';
import { listed } from '../model/text.ts';
import { CONFIG_NAME } from '../problem/workspace.ts';
import { isFile, readText } from '../system/files.ts';
import type { Evidence, Runner } from './runners/runner.ts';
import { RUNNERS, type RunnerName } from './runners/table.ts';
import type { Course } from './suite.ts';
import { commandsOf } from './test-script.ts';

/** The one that `npm test` would read. */
export function manifestAmong(files: SourceFile[]): SourceFile | undefined {
  const manifests = files.filter(({ key }) => /^(\.\.\/)*package\.json$/.test(key));
  return manifests.sort((left, right) => left.key.length - right.key.length)[0];
}

export function dependenciesIn(manifest: SourceFile | undefined): Record<string, string> {
  const { dependencies, devDependencies } = jsonIn(manifest);
  return { ...Object(dependencies), ...Object(devDependencies) };
}

/** What npm gives every script. Nothing else is taken from that file, which may hold a password. */
function npmVariablesIn(folder: string): Record<string, string> {
  const path = join(folder, '.npmrc');
  const lines = isFile(path) ? readText(path).split(/\r?\n/) : [];
  const line = lines.findLast((each) => each.split('=')[0]?.trim() === 'node-options');
  return line ? (parseEnv(`NODE_OPTIONS=${line.slice(line.indexOf('=') + 1).trim()}`) as Record<string, string>) : {};
}

const those = (isMeant: (runner: Runner) => boolean | undefined): RunnerName[] =>
  Object.entries(RUNNERS).flatMap(([name, runner]) => (isMeant(runner) ? (name as RunnerName) : []));

function ask(id: string, doubt: string, names: string[]): InputError {
  return new InputError(
    'ambiguous',
    `${id} ${doubt}`,
    `Add a line such as "runner: ${names[0]}" to its ${CONFIG_NAME}. The runners are ${RUNNER_NAMES.join(', ')}. For any other, write "runner: { command: [npm, test] }".`,
  );
}

/** What problem.yaml says; then what the test script starts; then what the course depends on; then what its tests use. */
export function chooseRunner(
  { id, folder: home, kind: { runner: declared } }: TestsProblem,
  evidence: Evidence,
): Pick<Course, 'runner' | 'script'> & { notices: string[] } {
  if (typeof declared === 'object') return { runner: declared, notices: [] };
  const manifest = manifestAmong(evidence.files);
  const commands = commandsOf(Object(jsonIn(manifest).scripts));
  const started = commands.flatMap((command) =>
    those((each) => each.isStartedBy?.(command)).map((name) => ({ name, command })),
  );
  // Beside another runner, or before any command, tsc is a build.
  const isTypesOnly = started.length === 1 && started[0]?.command === commands.at(-1);
  const runs = started.filter(({ name }) => (declared ? name === declared : name !== 'tsc' || isTypesOnly));
  const [first, ...more] = runs;
  if (more.length > 0 && !declared)
    throw ask(id, 'has a test script that runs tests more than once.', [first?.name ?? '']);
  if (first) {
    const { line, ...invocation } = first.command;
    const at = commands.indexOf(first.command);
    const isRun = (command: object): boolean => started.some((each) => each.command === command && each.name !== 'tsc');
    const steps = commands.slice(0, at).filter((each) => !isRun(each));
    const unrun = commands.filter((each) => each !== first.command && !steps.includes(each));
    const folder = posix.dirname(manifest?.key ?? '.');
    const env = { ...npmVariablesIn(join(home, folder)), ...invocation.env };
    return {
      runner: first.name,
      script: { ...invocation, env, folder, steps: steps.map((each) => each.line) },
      notices: unrun.length > 0 ? [`Not run from the test script: ${listed(unrun.map((each) => each.line))}.`] : [],
    };
  }
  const [named, shown] = [those((each) => each.isDeclaredBy?.(evidence)), those((each) => each.isShownBy?.(evidence))];
  // Any test that the others do not claim could be jest's, so that settles no doubt.
  const isSettled =
    named.length === 0 || (named.length > 1 && named.some((name) => name === shown[0] && name !== 'jest'));
  const [runner, ...rivals] = declared ? [declared] : isSettled ? shown.slice(0, 1) : named;
  if (rivals.length > 0) throw ask(id, `does not show which runs its tests: ${named.join(' or ')}.`, named);
  if (!runner) throw ask(id, 'has files that are named like tests, and does not show what runs them.', ['jest']);
  const script = commands.map(({ line }) => line).join(' && ');
  const isStub = commands.length === 0 || script.includes('no test specified');
  return {
    runner,
    notices: isStub ? [] : [`The test script, "${script}", is not run: ${runner} is started directly.`],
  };
}
