// The files at the top of a kit, which its problems share.

import { relative, sep } from 'node:path';
import { stringify } from 'yaml';
import { ASSIGNMENT_NAME, type AssignmentPart } from '../grade/assignment/assignment.ts';
import type { Prepared } from '../judge/rules.ts';
import { SETTINGS_NAME, workspaceOf } from '../problem/workspace.ts';
import { isInside, meantPath } from '../system/files.ts';
import { VERSION } from '../system/installation.ts';
import { asJson, type Files } from './part.ts';

export interface Entry {
  title: string;
  page: string;
  /** Absent where it has no case to run. */
  command?: string;
  /** For a course: its folder in the kit, that of the student's code, and what runs its tests with no tiltyard. */
  course?: { folder: string; code: string; commands: string[]; pages: string[] };
  /** The pattern of the files that answer it, in an assignment. */
  file?: string;
  notices: string[];
}

/** It also makes a workspace, so that no folder above has a say. */
export function settingsFile(problem: Prepared): Files[number] {
  const workspace = workspaceOf(problem, '.') ?? meantPath('.');
  // The teacher's own folders are somewhere else on a student's machine.
  const portable = (path: string): string =>
    isInside(workspace, path) ? relative(workspace, path).replaceAll(sep, '/') || '.' : path;
  const changes = Object.entries(problem.languages ?? {}).map(([id, change]) => [
    id,
    { ...change, readable: change.readable?.map(portable) },
  ]);
  const languages = changes.length > 0 ? Object.fromEntries(changes) : undefined;
  return [SETTINGS_NAME, stringify({ version: 1, languages })];
}

/** The npm packages that solutions may import, with their versions. */
export function allowedIn(problems: Prepared[]): Record<string, string> {
  const installs = problems.flatMap(({ allowedPackages = [] }) => allowedPackages.flatMap((each) => each.installs));
  return Object.fromEntries(installs.map((each) => /^(.[^@]*)@?(.*)$/s.exec(each)?.slice(1) ?? []));
}

/** With no `type`, which would change how a solution beside it is read. */
export function packageFiles(problems: Prepared[]): Files {
  const dependencies = allowedIn(problems);
  return Object.keys(dependencies).length > 0 ? [['package.json', asJson({ private: true, dependencies })]] : [];
}

/** Only what it takes to find each problem's file: no deadline, and nothing of the teacher's marks. */
export function assignmentFile(title: string, parts: { part: AssignmentPart; folder: string }[]): Files[number] {
  const problems = parts.map(({ part: { problem, points, file }, folder }) => ({
    problem: `./${folder}`,
    name: problem.id,
    points,
    file,
  }));
  return [ASSIGNMENT_NAME, stringify({ version: 1, title, problems })];
}

export const commandForAll = (flags: string): string => `tiltyard run ${ASSIGNMENT_NAME} FOLDER${flags}`;

const escaped = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>#]/g, '\\$&');

function section({ title, page, command, course, file, notices }: Entry): string[] {
  const where = course?.folder === '.' ? 'this folder' : `\`${course?.folder}/\``;
  const own = course?.commands.map((each) => `    ${each}`).join('\n');
  return [
    `## ${escaped(title)}`,
    `Open [${escaped(page)}](${encodeURIComponent(page)}) in a browser to read the problem.`,
    ...(file && file !== '*' ? [`Hand in a file or folder whose name fits ${escaped(file)}.`] : []),
    ...(course ? [`Write your code in the folder \`${course.code}\`, which is then your SOLUTION.`] : []),
    ...(own ? [`To run the public tests with no tiltyard, in ${where}:`, own] : []),
    ...(course?.pages ?? []).map((each) => `To run the public tests in a browser, open ${escaped(each)} in ${where}.`),
    ...(command ? ['To run the public cases:', `    ${command}`] : own ? [] : ['It has no case that you can run.']),
    ...notices.map(escaped),
  ];
}

export function readme(
  title: string,
  entries: Entry[],
  has: { packages: boolean; starter: boolean },
  command?: string,
): string {
  const paragraphs = [
    `# ${escaped(title)}`,
    'This kit has only the public cases. Passing them earns no points: your work is graded on hidden cases too.',
    `The tiltyard commands need Node 20.19 or later and tiltyard ${VERSION}, which your teacher can give you. Run them in this folder, with the path of your file or folder in place of SOLUTION.`,
    ...(has.packages ? ['First run `npm install`, to get the packages that you may import.'] : []),
    ...(has.starter ? ['The code to start from is in `starter/`.'] : []),
    ...(command
      ? [
          'To check all of your work at once, with the folder that you will hand in as FOLDER, or `.` if your work is in this one:',
          `    ${command}`,
          "It finds each problem's file by its name, as grading will.",
        ]
      : []),
    ...entries.flatMap(section),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
