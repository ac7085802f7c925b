import { accessSync, constants, lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { STRICT_OPTIONS } from '../compile/languages/node/typecheck.ts';
import { InputError, JudgeError, messageOf } from '../model/errors.ts';
import { phrase, theOption, thePath } from '../model/phrase.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { loadDefinition } from '../problem/load-problem.ts';
import { SETTINGS_NAME } from '../problem/workspace.ts';
import { isFolder, pathsUnder } from '../system/files.ts';
import { packageFile } from '../system/installation.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';
import { settle, writeTogether } from '../system/write-together.ts';
import { KINDS, type Originals, type ScaffoldKind } from './kinds.ts';

const SCHEMA = join('problems', 'problem.schema.json');
const PROBLEM_ID = /^[a-z0-9][a-z0-9_-]{0,63}$/;

export interface Scaffolded {
  file: string;
  /** False if it was there already, and so was left as it is. */
  isNew: boolean;
}

type Files = [path: string, content: string | Buffer][];

function createAll(root: string, files: Files): Scaffolded[] {
  try {
    accessSync(settle(root), constants.W_OK);
    const all = files.map(([path, content]) => {
      const file = join(root, path);
      return { file, content, isNew: !lstatSync(file, { throwIfNoEntry: false }) };
    });
    writeTogether(
      root,
      all.filter(({ isNew }) => isNew),
    );
    return all.map(({ file, isNew }) => ({ file, isNew }));
  } catch (error) {
    if (error instanceof JudgeError) throw error;
    throw new InputError(
      'conflict',
      phrase`Cannot write in ${thePath(root)}: ${messageOf(error)}`,
      'Choose a folder that you may write to.',
    );
  }
}

const schemaFile = (): [string, Buffer] => [SCHEMA, readFileSync(packageFile(SCHEMA))];

export function initWorkspace(folder: string): Scaffolded[] {
  return createAll(folder, [
    [SETTINGS_NAME, '# Marks this folder as a workspace. Languages can be added or changed here.\nversion: 1\n'],
    [
      'tsconfig.json',
      `${JSON.stringify({ compilerOptions: STRICT_OPTIONS, include: ['problems', 'solutions'] }, null, 2)}\n`,
    ],
    ['.gitignore', 'node_modules/\nreports/*\n!reports/.gitkeep\n'],
    schemaFile(),
    ...['testcases', 'solutions', 'reports'].map((name): [string, string] => [join(name, '.gitkeep'), '']),
  ]);
}

/** A kind, or a problem to copy. */
export interface Start {
  kind?: ScaffoldKind;
  from?: string;
}

function originalsOf({ kind = 'stdin', from }: Start): Originals {
  if (!from) return KINDS[kind];
  const { folder, casesFolder, solutionsFolder, programs } = loadDefinition(from);
  if (programs.reference && dirname(programs.reference) === folder)
    return { problems: folder, testcases: casesFolder, solutions: solutionsFolder };
  throw new InputError(
    'unsupported',
    `${from} cannot be copied.`,
    phrase`Give ${theOption('from')} a problem in tiltyard's own format, with a reference.`,
  );
}

/** The problem's own folder goes last, since that is what makes it one of the workspace's. */
const FOLDERS = ['testcases', 'solutions', 'problems'] as const;

function copiesOf(originals: Originals, id: string): Files {
  return FOLDERS.flatMap((kind) => {
    const original = originals[kind];
    if (!original) return [];
    return pathsUnder(original).map((file): Files[number] => [
      join(kind, id, file),
      readFileSync(join(original, file)),
    ]);
  });
}

/** Gives the number of cases that it has generated. */
type Generate = (problem: ProblemDefinition) => Promise<number>;

/** The cases are made in a temporary workspace, so that the problem arrives with them or not at all. */
async function withGeneratedCases(files: Files, id: string, generate: Generate): Promise<[Files, number]> {
  const draft = makeTemporaryFolder();
  try {
    createAll(draft, files);
    const generated = await generate(loadDefinition(join(draft, 'problems', id)));
    return [copiesOf(Object.fromEntries(FOLDERS.map((kind) => [kind, join(draft, kind, id)])), id), generated];
  } finally {
    removeTemporaryFolder(draft);
  }
}

/** A small working problem, or a copy of another. */
export async function newProblem(
  workspace: string,
  id: string,
  start: Start,
  generate: Generate,
): Promise<{ files: string[]; generated: number }> {
  if (!PROBLEM_ID.test(id))
    throw new InputError(
      'bad-usage',
      `"${id}" cannot be an id.`,
      'Use lower-case letters, digits, "-" and "_", as in two-sum.',
    );
  settle(workspace);
  const taken = FOLDERS.map((kind) => join(workspace, kind, id)).findLast(
    (path) => isFolder(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }),
  );
  if (taken) throw new InputError('conflict', phrase`${thePath(taken)} exists already.`, 'Choose another id.');
  const copies = copiesOf(originalsOf(start), id);
  const [complete, count] = start.from ? [copies] : await withGeneratedCases(copies, id, generate);
  const copied = new Set([SCHEMA, ...copies.map(([path]) => path)].map((path) => join(workspace, path)));
  const made = createAll(workspace, [schemaFile(), ...complete]).filter(({ file, isNew }) => isNew && copied.has(file));
  // A copy brings its cases, and its programs may need the workspace's settings and packages.
  const generated = count ?? (await generate(loadDefinition(join(workspace, 'problems', id))));
  return { files: made.map(({ file }) => file).sort(), generated };
}
