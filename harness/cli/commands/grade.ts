import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { grade } from '../../core/commands/grade.ts';
import { RANGES } from '../../core/options.ts';
import { readAssignment } from '../../grade/assignment/read-assignment.ts';
import { courseworkOf } from '../../grade/coursework.ts';
import { DEFAULT_HUNT_RUNS, huntEffortOf } from '../../grade/hunt.ts';
import { readRoster } from '../../grade/roster/read-roster.ts';
import type { SharedJudge } from '../../judge/judge.ts';
import type { GradeEvent } from '../../model/events.ts';
import { REVEAL_LEVELS, type Reveal } from '../../model/grade.ts';
import { DEFAULT_QUEUE_WAIT_SECONDS } from '../../model/options.ts';
import type { Problem } from '../../model/problem.ts';
import { problemForClass } from '../../problem/apart.ts';
import { saveClassFiles } from '../../report/class-files.ts';
import { classSummaryLines, studentLine } from '../../report/class-summary.ts';
import { type FormatName, saveReport } from '../../report/formats.ts';
import { markingSheetIn } from '../../report/marking-sheet.ts';
import { problemHeading } from '../../report/terminal.ts';
import { CLASS_OPTIONS } from '../class-options.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import {
  JUDGING_OPTIONS,
  lastOf,
  numberOption,
  overridesOf,
  PROBLEM_ARGUMENT,
  QUEUE_OPTION,
  REPEATABLE,
  SAVE_GROUP_OPTION,
  SINGLE,
} from '../options.ts';
import { noteMeasuring, noteShortfall, openForCommand } from '../preparing.ts';
import { commandLine, listFiles, reportFolder } from '../reporting.ts';
import { paint, warn } from '../screen.ts';

const OPTIONS = {
  roster: { ...SINGLE, describe: "Your course platform's exported gradebook, or a class list, to fill in" },
  column: { ...SINGLE, implies: 'roster', describe: "The roster's column for this assignment" },
  points: {
    ...numberOption('points', "The assignment's points, if the roster lacks them", RANGES.points),
    implies: 'roster',
  },
  adjustments: { ...REPEATABLE, describe: 'A CSV file of your own marks, extensions and comments; repeatable' },
  'marked-so-far': { type: 'boolean', describe: 'Give totals although a person has yet to mark some parts' },
  starter: { ...SINGLE, describe: "The code that everyone was given, for similarity and a course's tests" },
  entry: { ...REPEATABLE, describe: 'STUDENT=[PROBLEM:]FILE settles an entry file; FILE alone, for everyone' },
  ...CLASS_OPTIONS,
  reveal: {
    choices: REVEAL_LEVELS,
    coerce: lastOf<Reveal>,
    describe: 'What feedback shows of hidden cases [default: verdict]',
  },
  hunt: { type: 'boolean', describe: 'Stress-test every full-marks submission; changes no grade' },
  'hunt-runs': numberOption(
    'hunt-runs',
    `Inputs to try on each; implies --hunt [default: ${DEFAULT_HUNT_RUNS}]`,
    RANGES.huntRuns,
  ),
  'hunt-time': numberOption(
    'hunt-time',
    'Seconds to hunt in each, in place of a number of inputs; implies --hunt',
    RANGES.huntSeconds,
  ),
  save: { type: 'boolean', describe: "Store the hunt's finds as cases that earn points; implies --hunt" },
  group: SAVE_GROUP_OPTION,
  queue: QUEUE_OPTION,
  'queue-wait': numberOption(
    'queue-wait',
    `Seconds to wait while there is no worker [default: ${DEFAULT_QUEUE_WAIT_SECONDS}]`,
    RANGES.queueWaitSeconds,
  ),
  ...JUDGING_OPTIONS,
  cache: { type: 'boolean', describe: 'Use earlier results; --no-cache runs every case again' },
} as const;

export const gradeCommand = defineCommand(
  'grade <problem> <submissions>',
  'Grade a class',
  (command) =>
    command
      .positional('problem', {
        ...PROBLEM_ARGUMENT,
        describe: 'An assignment.yaml, an id, or the folder of a problem, package or cases',
      })
      .positional('submissions', {
        type: 'string',
        demandOption: true,
        describe: "A folder, or the course platform's zip",
      })
      .options(OPTIONS)
      .example('tiltyard grade camelot submissions.zip --roster roster.csv', 'Grades, a page and feedback')
      .example('tiltyard grade assignment.yaml submissions.zip', 'Several problems, late work and your own marks')
      .example('tiltyard grade camelot submissions --hunt', 'Also look for bugs that the tests miss'),
  async (args, screen) => {
    const assignment = readAssignment(args.problem, args.submissions);
    const work = assignment
      ? courseworkOf(assignment)
      : { problems: [problemForClass(args.problem, args.submissions)] };
    const roster = args.roster ? readRoster(args.roster, args) : undefined;
    const folder = reportFolder(args);
    const { hunt, huntRuns, huntTime: huntSeconds, save, group } = args;
    const hunting = { hunt, huntRuns, huntSeconds, save, group };
    const harness = await openForCommand(args);
    const onProblem = (problem: Problem, submissions: number): void => {
      screen.print(problemHeading(paint, problem, problem.cases.length));
      screen.progressBar(0, submissions, 'students');
    };
    const onEvent = (event: GradeEvent): void => {
      if (event.type === 'class' && (!args.queue || huntEffortOf(hunting))) noteShortfall(harness);
      if (event.type === 'student') screen.print(studentLine(paint, event.result));
      if ('done' in event) screen.progressBar(event.done, event.total, event.type === 'hunt' ? 'hunted' : 'students');
    };
    const gradeWith = (workers?: SharedJudge): ReturnType<typeof grade> =>
      grade(harness, work, args.submissions, {
        ...overridesOf(args),
        adjustments: args.adjustments,
        markedSoFar: args.markedSoFar,
        starter: args.starter,
        reportFolder: folder,
        workers,
        roster,
        onProblem,
        onEvent,
        onMeasure: noteMeasuring,
        cache: args.cache,
        typecheck: args.typecheck,
        encoding: args.encoding,
        layout: args.layout,
        teams: args.teams,
        gitTimes: args.gitTimes,
        atDeadline: args.atDeadline,
        cacheFolder: join(folder, '.cache', 'results'),
        entries: args.entry,
        ...hunting,
      });
    const [first] = work.problems;
    const source = assignment || !first ? resolve(args.problem) : (first.origin.packedIn ?? first.folder);
    const runName = JSON.stringify([hostname(), source, resolve(args.submissions), resolve(folder)]);
    const waiting = {
      runName,
      patienceSeconds: args.queueWait ?? DEFAULT_QUEUE_WAIT_SECONDS,
      signal: harness.closing,
      onNotice: warn,
    };
    const grading = args.queue
      ? (await import('../../queue/queue-judge.ts')).QueueJudge.use(args.queue, waiting, gradeWith)
      : gradeWith();
    const { report, context, upload } = await grading.finally(() => screen.print());
    const atDeadline = commandLine(...process.argv.slice(2), '--at-deadline');
    screen.print(...classSummaryLines(paint, report, markingSheetIn(folder, report), atDeadline));
    screen.json(report);

    const formats = (args.format as FormatName[] | undefined)?.filter((name) => name !== 'html');
    const graded = [source, args.submissions];
    const files = report.interrupted
      ? saveReport(report, folder, context, formats)
      : await saveClassFiles(report, folder, context, {
          graded,
          formats,
          reveal: args.reveal,
          upload,
          encoding: args.encoding,
          onNotice: warn,
        });
    if (report.interrupted) warn('Interrupted, so no grades were written. Run the same command again to resume.');
    listFiles(screen, files);
    const hasJudgeError = report.results.some(({ status }) => status === 'judge-error');
    process.exitCode = report.interrupted ? EXIT.interrupted : hasJudgeError ? EXIT.judgeFailed : EXIT.ok;
  },
);
