// `run` on an assignment: one student's work, graded as it would be in a class.
import { dirname, join } from 'node:path';
import { grade } from '../core/commands/grade.ts';
import type { Assignment } from '../grade/assignment/assignment.ts';
import { readAssignment } from '../grade/assignment/read-assignment.ts';
import { courseworkOf } from '../grade/coursework.ts';
import { InputError } from '../model/errors.ts';
import type { GradeReport } from '../model/grade.ts';
import type { SolutionResult } from '../model/result.ts';
import { type FormatName, saveReport } from '../report/formats.ts';
import { totalLines, unjudgedLines } from '../report/one-student.ts';
import { visible } from '../report/plain-text.ts';
import { failureLines, indent, problemHeading, summaryLine } from '../report/terminal.ts';
import { isFolder, shownPath } from '../system/files.ts';
import { EXIT } from './exit.ts';
import { flagsOf, type JudgingArgs, overridesOf, verdictFlags } from './options.ts';
import { noteMeasuring, startHarness } from './preparing.ts';
import { commandLine, listFiles, reportFolder } from './reporting.ts';
import { paint, type Screen, warn } from './screen.ts';

const FOR_ONE_PROBLEM = [
  'case',
  'include',
  'checker',
  'fail-fast',
  'stderr',
  'watch',
  'shrink',
  'shrink-time',
] as const;

type Args = JudgingArgs & { problem: string; solution: string[] } & Record<(typeof FOR_ONE_PROBLEM)[number], unknown>;

function workOf(args: Args): string {
  const [flag] = flagsOf(args, [...FOR_ONE_PROBLEM]);
  if (flag)
    throw new InputError(
      'bad-usage',
      `${flag} is for one problem, and ${args.problem} is an assignment.`,
      `Leave it out, or name the problem: tiltyard run <problem> <solution> ${flag}`,
    );
  const [path, ...others] = args.solution;
  if (path !== undefined && others.length === 0) return path;
  throw new InputError(
    'bad-usage',
    "An assignment is run on one folder, which holds all of one student's work.",
    `Name it: ${commandLine('run', args.problem, 'FOLDER')}. For a class, use "tiltyard grade".`,
  );
}

function exitCodeOf({ results, students }: GradeReport, isKit: boolean): number {
  if (results.some(({ verdict }) => verdict === 'JE')) return EXIT.judgeFailed;
  if (!isKit && students?.[0]?.score === null) return EXIT.badInput;
  return results.every(({ verdict }) => verdict === 'AC') ? EXIT.ok : EXIT.solutionFailed;
}

export async function runAssignment(screen: Screen, args: Args): Promise<void> {
  const path = workOf(args);
  const read = readAssignment(args.problem, path) as Assignment;
  // A lone folder has no hand-in time, and the adjustments are about a class.
  const assignment = { ...read, due: undefined, late: undefined, adjustments: undefined };
  const folder = reportFolder(args);
  const harness = await startHarness(args);
  const headings = new Map<string, string>();
  const { report, context } = await grade(harness, courseworkOf(assignment), path, {
    ...overridesOf(args),
    isOneStudent: true,
    markedSoFar: true,
    typecheck: args.typecheck,
    onMeasure: noteMeasuring,
    onProblem: (problem) => {
      screen.progressBar(headings.size, assignment.parts.length, 'problems');
      headings.set(problem.id, problemHeading(paint, problem, problem.cases.length));
    },
  });
  for (const warning of report.warnings) warn(`Note: ${visible(warning)}`);
  for (const result of report.results) {
    screen.print(headings.get(result.problem) ?? '');
    const [entry] = context.sourcesOf(result);
    if (!result.verdict) {
      screen.print(...unjudgedLines(paint, result), '');
      continue;
    }
    const file = entry && isFolder(path) ? join(path, entry.path) : path;
    const problem = assignment.parts.find((part) => part.problem.id === result.problem)?.problem;
    const reference = shownPath(problem?.origin.packedIn ?? problem?.folder ?? '');
    const solution = result.kind === 'tests' && file !== path ? dirname(file) : file;
    const flags = verdictFlags({ ...args, include: undefined, checker: undefined });
    // Only an assignment marks a student's own tests.
    const rerun = (name: string): string =>
      result.marks
        ? commandLine('run', args.problem, path, ...flags)
        : commandLine('run', reference, solution, '--case', name, ...flags);
    const judged = { ...result, solution } as SolutionResult;
    const failure = failureLines(paint, judged, rerun);
    const notes = indent(result.notes.map((note) => paint.dim(visible(note))));
    screen.print(summaryLine(paint, judged), ...notes, ...(failure.length > 0 ? failure : ['']));
  }
  const isKit = assignment.parts.some(({ problem }) => problem.isPublicOnly);
  screen.print(...totalLines(paint, report, isKit), '');
  screen.json(report);
  // The next `grade` must not take this for an earlier grading of the class.
  listFiles(screen, saveReport(report, folder, context, args.format as FormatName[] | undefined, 'run'));
  if (report.interrupted) warn('Interrupted. The report has the results so far.');
  process.exitCode = report.interrupted ? EXIT.interrupted : exitCodeOf(report, isKit);
}
