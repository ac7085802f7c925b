import { join, posix } from 'node:path';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import { uniqueIds } from '../model/collections.ts';
import { InputError } from '../model/errors.ts';
import { theOption } from '../model/phrase.ts';
import { listed } from '../model/text.ts';
import { PUBLIC_FOLDER } from '../problem/kit-file.ts';
import { formFacts } from '../report/statement/facts.ts';
import { renderStatementPage } from '../report/statement/page.ts';
import { filesAt, isFolder, isInside, realPathOf, shownPath } from '../system/files.ts';
import { Guard } from './guard.ts';
import { type AssignmentInKit, ownTestsNotices } from './own-tests.ts';
import { type Extra, type Files, under } from './part.ts';
import { publicProblem } from './public-problem.ts';
import { isPublicCase, secretsIn } from './secrets.ts';
import { Handouts } from './starter.ts';
import { assignmentFile, commandForAll, type Entry, packageFiles, readme, settingsFile } from './surroundings.ts';

export interface KitOptions {
  assignment?: AssignmentInKit & { path: string };
  /** A file or folder. */
  starter?: string;
  extras: Extra[];
  /** Files and folders of the starter code or the attachments that students may have as they are. */
  declaredPublic?: string[];
  /** The teacher grades with it, so the kit's commands have it too. */
  typecheck?: boolean;
}

export interface Kit {
  files: Files;
  /** In the order of the problems. `folder` has the public part of one. */
  entries: (Entry & { folder: string })[];
  /** What checks all of the problems, where there are several. */
  command?: string;
  /** Where each problem's starter code and attachments came from. */
  handouts: { problem: Prepared; path: string }[];
  /** For the teacher. */
  notes: string[];
}

/** Folders of a problem's that are for students. */
const HANDOUTS = ['starter', 'attachments'];

const hasExtra = ({ kind, programs }: Prepared, extra: Extra): boolean =>
  extra === 'provided' ? kind.type === 'tests' && kind.provided.length > 0 : programs[extra] !== undefined;

function guardFor(problems: Prepared[], { assignment, extras, starter, declaredPublic = [] }: KitOptions): Guard {
  const withheld = problems.flatMap(({ programs }) =>
    (['checker', 'interactor'] as const).map((role) => ({
      path: extras.includes(role) ? undefined : programs[role],
      what: `the ${role}`,
    })),
  );
  const own = [
    ...withheld,
    { path: assignment?.adjustments, what: 'your adjustments' },
    { path: assignment?.path, what: "the assignment's settings" },
  ];
  const present = own.flatMap(({ path, what }) => (path ? { path, what, copyTells: 'anywhere' as const } : []));
  const handouts = [starter ?? [], ...problems.map(({ folder }) => HANDOUTS.map((name) => join(folder, name)))].flat();
  const samples = problems.flatMap(({ cases }) => cases.filter(isPublicCase));
  const isHandout = (path: string): boolean => handouts.some((each) => isInside(realPathOf(each), realPathOf(path)));
  const declared = declaredPublic.flatMap((path) => (isHandout(path) && isFolder(path) ? filesAt(path) : path));
  return new Guard(
    [...problems.flatMap((problem) => secretsIn(problem, handouts, declaredPublic)), ...present],
    samples.flatMap(({ inputFile, answerFile }) => [inputFile, answerFile]),
    [...problems.flatMap(({ statementFile }) => statementFile ?? []), ...declared],
  );
}

/** All in memory, so that a refusal leaves nothing behind. */
export async function buildKit(
  judge: LocalJudge,
  problems: [Prepared, ...Prepared[]],
  options: KitOptions,
): Promise<Kit> {
  const { assignment, starter, extras, typecheck } = options;
  const guard = guardFor(problems, options);
  const handouts = new Handouts(guard, options.declaredPublic ?? []);
  const [unique, isAlone] = [uniqueIds(), problems.length === 1];
  const flags = typecheck ? ' --typecheck' : '';
  const kit: Kit = {
    files: [settingsFile(problems[0])],
    entries: [],
    handouts: [],
    notes: [],
  };
  for (const [at, problem] of problems.entries()) {
    const id = unique(problem.id.replace(/[^\p{L}\p{N}_-]+/gu, '-'));
    const folder = isAlone && problem.kind.type === 'tests' ? '.' : `${PUBLIC_FOLDER}/${id}`;
    const page = isAlone ? 'statement.html' : `${id}.html`;
    const {
      files,
      notes,
      notices: ofProblem,
      canRun,
      ownCommands,
      pages = [],
    } = await publicProblem(judge, problem, guard, handouts, extras);
    const notices = [...ofProblem, ...(assignment ? ownTestsNotices(assignment, problem) : [])];
    const command = canRun ? `tiltyard run ${isAlone ? '.' : folder} SOLUTION${flags}` : undefined;
    const facts = [...formFacts(problem), 'Only the public cases are here. Hidden ones count too.', ...notices];
    const statement = await renderStatementPage(problem, facts, command);
    kit.files.push([page, statement.page], ...(folder === '.' ? files : under(folder, files)));
    for (const name of HANDOUTS.filter((each) => isFolder(join(problem.folder, each)))) {
      if (name === 'starter' && (starter || problem.kind.type === 'tests')) continue;
      const handout = await handouts.read(join(problem.folder, name), `in the ${name} folder`);
      kit.files.push(...under(isAlone ? name : `${name}/${id}`, handout));
    }
    for (const path of [starter ?? join(problem.folder, 'starter'), join(problem.folder, 'attachments')])
      if (path === starter || isFolder(path)) kit.handouts.push({ problem, path });
    const own = settingsFile(problem);
    if (own[1] !== kit.files[0]?.[1])
      kit.files.push(...under(folder, [own, ...(problem.kind.type === 'tests' ? [] : packageFiles([problem]))]));
    if (!problem.statementFile && problem.kind.type !== 'tests')
      notes.push('It has no statement, so its page has only the samples and limits.');
    const course = ownCommands && {
      folder,
      code: posix.join(folder, ...(problem.suite?.trail.slice(1) ?? [])),
      commands: ownCommands,
      pages,
    };
    kit.entries.push({
      title: problem.title,
      folder,
      page,
      command,
      course,
      notices,
      file: assignment?.parts[at]?.file,
    });
    kit.notes.push(...[...notes, ...statement.notes].map((note) => (isAlone ? note : `${problem.id}: ${note}`)));
  }
  if (starter && problems.some(({ suite }) => !suite))
    kit.files.push(...under('starter', await handouts.read(starter, 'in the starter code')));
  for (const extra of extras.filter((each) => !problems.some((problem) => hasExtra(problem, each))))
    kit.notes.push(`${theOption('with', extra)} has no effect, as there is no such thing to add.`);
  const changes = problems.flatMap(({ languages = {} }) => Object.values(languages));
  const readable = [...new Set(changes.flatMap((change) => change.readable ?? []))].map(shownPath);
  if (readable.length > 0) kit.notes.push(`Your languages read ${listed(readable)}, which the kit does not bring.`);
  const { leftOut, unused } = handouts;
  if (leftOut.length > 0)
    kit.notes.push(`Not handed out: ${listed(leftOut, 20)}. To include one, give it to ${theOption('public')}.`);
  for (const path of unused)
    kit.notes.push(`${theOption('public', path)} has no effect, as it is no starter code or attachment.`);
  const runnable = kit.entries.flatMap(({ command, folder }, at) => {
    const part = assignment?.parts[at];
    return command && part && !part.marks ? { part, folder } : [];
  });
  if (assignment && !isAlone && runnable.some(({ part }) => part.points > 0)) {
    kit.files.push(assignmentFile(assignment.title, runnable));
    kit.command = commandForAll(flags);
  }
  const has = (start: string): boolean => kit.files.some(([path]) => path.toLowerCase().startsWith(start));
  const packages = has('package.json') ? [] : packageFiles(problems);
  const text = readme(
    assignment?.title ?? problems[0].title,
    kit.entries,
    {
      packages: packages.length > 0,
      starter: has('starter/'),
    },
    kit.command,
  );
  const files: Files = [[has('readme') ? 'KIT.md' : 'README.md', text], ...kit.files, ...packages];
  const [twice] = files.filter(([path], at) => files.findIndex(([each]) => each === path) < at);
  if (twice)
    throw new InputError(
      'conflict',
      `The course has ${twice[0]}, and so has a kit. No kit was written.`,
      'Give it another name.',
    );
  return { ...kit, files };
}
