// The folder that one process of a runner gets, and the command that starts it there.
import { writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { delimiter, join, posix } from 'node:path';
import { bytesOf, type SourceFile, sourceFile } from '../../compile/source.ts';
import { linkedPackages } from '../../course/npm-packages.ts';
import { MOST_ABOVE } from '../../course/submission.ts';
import type { Course } from '../../course/suite.ts';
import { shellLine, type Word } from '../../course/test-script.ts';
import { InputError } from '../../model/errors.ts';
import type { RunnerPlan } from '../../runtime/runners/messages.ts';
import type { ObservedJob } from '../../sandbox/observe.ts';
import { type Command, JUDGE_ENV } from '../../sandbox/sandbox.ts';
import { allNamesIn } from '../../system/files.ts';
import type { Equipment } from './equipment.ts';

const [LOG, PLAN, CODE, TEMPORARY, HOME, OWN] = ['log', 'plan', 'code', 'tmp', 'home', 'runner'];
const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];

export interface Contents {
  teachers: SourceFile[];
  /** The keys of those that are test files. */
  tests: string[];
  submitted: SourceFile[];
  plan: Omit<RunnerPlan, 'root' | 'log'>;
}

/** Each node_modules lies as far above the course as it really does, or else in a spare folder above those. */
function foldersFor(
  scratch: string,
  course: Course,
  { roots, runner, lent = {} }: Equipment,
): Pick<ObservedJob, 'links' | 'folders'> & { root: string } {
  const [{ trail }, linked] = [course, linkedPackages(course)];
  const outer = roots.filter(({ level }) => level >= trail.length);
  const steps = [...Array.from({ length: Math.max(outer.length, MOST_ABOVE) }, () => '_'), ...trail];
  const links = roots.flatMap((root, at) => {
    const level = outer.includes(root) ? trail.length + outer.indexOf(root) : root.level;
    const key = posix.join(...steps.slice(0, steps.length - level), 'node_modules');
    const isOwnFolder = (runner.writesAmongPackages || linked.size > 0) && at === 0 && level < trail.length;
    if (!isOwnFolder) return { key, target: root.folder };
    const hasLinked = (scope: string): boolean => [...linked.keys()].some((name) => name.startsWith(`${scope}/`));
    // The course's real folders are out of reach, so a link to one leads to its copy.
    const targetOf = (name: string): string =>
      linked.has(name) ? join(scratch, ...steps, linked.get(name) as string) : join(root.folder, name);
    return allNamesIn(root.folder)
      .filter((name) => !name.startsWith('.') || name === '.bin')
      .flatMap((name) =>
        hasLinked(name) ? allNamesIn(join(root.folder, name)).map((each) => `${name}/${each}`) : name,
      )
      .map((name) => ({ key: `${key}/${name}`, target: targetOf(name) }));
  });
  const own = Object.entries(lent).map(([name, target]) => ({ key: `node_modules/${name}`, target }));
  // vite writes in the nearest node_modules, and those above the course are read-only.
  const needsSpare = runner.writesAmongPackages && outer.length === roots.length;
  const folders = needsSpare ? [posix.join(...steps.slice(0, steps.length - trail.length + 1), 'node_modules')] : [];
  return { root: steps.join('/'), links: [...links, ...own], folders };
}

/** A step that fails does not keep the tests from running: it is as often a linter as a build. */
function commandFor(given: (string | Word)[], steps: string[]): Pick<Command, 'executable' | 'args'> {
  const words = given.map((word) => (typeof word === 'string' ? { text: word } : word));
  const [executable = '', ...args] = words.map(({ text }) => text);
  if (process.platform === 'win32' && steps.length > 0)
    throw new InputError(
      'missing-tool',
      `"${steps[0]}" comes before the tests, and needs a POSIX shell.`,
      'Judge under WSL 2.',
    );
  if (process.platform === 'win32' || (steps.length === 0 && !words.some(({ isGlob }) => isGlob)))
    return { executable, args };
  const lines = steps.map((step) => `${step} || export TILTYARD_FAILED_STEP=1`);
  return { executable: '/bin/sh', args: ['-c', [...lines, `exec ${shellLine(words)}`].join('\n')] };
}

export function layOut(
  scratch: string,
  course: Course,
  equipment: Equipment,
  contents: Contents,
): Omit<ObservedJob, 'limits'> & { root: string } {
  const { teachers, tests, submitted } = contents;
  const { root, links, folders } = foldersFor(scratch, course, equipment);
  const isKept = equipment.codeCache.use();
  const isToBeMade = !isKept && equipment.mayMakeCodeCache === true;
  const codeCache =
    isKept || isToBeMade ? { file: isKept ? equipment.codeCache.path : join(scratch, CODE), isToBeMade } : undefined;
  const keep = (content: Buffer): void => {
    if (content.length > 0) equipment.codeCache.write((draft) => writeFileSync(draft, content));
  };
  const plan: RunnerPlan = { ...contents.plan, root: join(scratch, root), log: join(scratch, LOG), codeCache };
  const start = equipment.start({
    plan,
    tests,
    temporary: join(scratch, OWN),
    submitted: submitted.map(({ key }) => key),
  });
  const { steps = [], folder = '.', env } = course.script ?? {};
  // The first to claim a name keeps it. An empty package.json stops tools from looking further up.
  const files = [
    ...[...(start.files ?? []), ...teachers, ...submitted].map((file) => ({
      ...file,
      key: posix.join(root, file.key),
    })),
    sourceFile(PLAN, JSON.stringify(plan)),
    sourceFile('package.json', '{}'),
  ];
  const temporary = join(scratch, TEMPORARY);
  return {
    root: plan.root,
    log: LOG,
    product: isToBeMade ? { key: CODE, take: keep } : undefined,
    folders: [root, TEMPORARY, HOME, OWN, ...folders, ...course.emptyFolders.map((key) => posix.join(root, key))],
    links,
    files: files.map((file) => ({ key: file.key, content: bytesOf(file) })),
    command: {
      ...commandFor(start.words, steps),
      treeRoot: join(plan.root, folder),
      readable: [...equipment.readable, ...(isKept ? [equipment.codeCache.path] : [])],
      env: {
        LANG: JUDGE_ENV.LANG,
        PATH: [...(equipment.path ?? []), ...SYSTEM_PATH].join(delimiter),
        HOME: join(scratch, HOME),
        TMPDIR: temporary,
        TEMP: temporary,
        // A confined Node cannot read the system's, and would not start.
        OPENSSL_CONF: devNull,
        npm_config_update_notifier: 'false',
        ...env,
        ...start.env,
        TILTYARD_PLAN: join(scratch, PLAN),
      },
    },
  };
}
