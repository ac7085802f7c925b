import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { STRICT_OPTIONS } from '../compile/languages/node/typecheck.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { loadDefinition } from '../problem/load-problem.ts';
import { SETTINGS_NAME } from '../problem/workspace.ts';
import { isFolder, pathsUnder, shownPath } from '../system/files.ts';
import { packageFile } from '../system/installation.ts';
import { KINDS, type Kind, type Originals } from './kinds.ts';

const SCHEMA = join('problems', 'problem.schema.json');
const PROBLEM_ID = /^[a-z0-9][a-z0-9_-]{0,63}$/;

export interface Scaffolded {
  file: string;
  /** False if it was there already, and so was left as it is. */
  isNew: boolean;
}

function create(file: string, content: string | Buffer): Scaffolded {
  if (lstatSync(file, { throwIfNoEntry: false })) return { file, isNew: false };
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { flag: 'wx' });
  return { file, isNew: true };
}

function createAll(root: string, files: [string, string | Buffer][]): Scaffolded[] {
  try {
    return files.map(([path, content]) => create(join(root, path), content));
  } catch (error) {
    throw new InputError(
      `Cannot write in ${shownPath(root)}: ${messageOf(error)}`,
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
  kind?: Kind;
  from?: string;
}

function originalsOf({ kind = 'stdin', from }: Start): Originals {
  if (!from) return KINDS[kind];
  const { folder, casesFolder, solutionsFolder, programs } = loadDefinition(from);
  if (programs.reference && dirname(programs.reference) === folder)
    return { problems: folder, testcases: casesFolder, solutions: solutionsFolder };
  throw new InputError(
    `${from} cannot be copied.`,
    "Give --from a problem in tiltyard's own format, with a reference.",
  );
}

/** A small working problem, or a copy of another. Its cases are still to be generated. */
export function newProblem(workspace: string, id: string, start: Start = {}): Scaffolded[] {
  if (!PROBLEM_ID.test(id))
    throw new InputError(`"${id}" cannot be an id.`, 'Use lower-case letters, digits, "-" and "_", as in two-sum.');
  const taken = ['problems', 'testcases', 'solutions']
    .map((kind) => join(workspace, kind, id))
    .find((path) => isFolder(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }));
  if (taken) throw new InputError(`${shownPath(taken)} exists already.`, 'Choose another id.');
  const copies = Object.entries(originalsOf(start)).flatMap(([kind, original]) =>
    (original ? pathsUnder(original) : []).map((file): [string, Buffer] => [
      join(kind, id, file),
      readFileSync(join(original ?? '', file)),
    ]),
  );
  return createAll(workspace, [schemaFile(), ...copies]).filter(({ isNew }) => isNew);
}
