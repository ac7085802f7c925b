import { join } from 'node:path';
import { pMapIterable } from 'p-map';
import { Languages } from '../compile/languages/table.ts';
import type { Source } from '../compile/source.ts';
import { CachedJudge } from '../judge/cached-judge.ts';
import type { Judge } from '../judge/judge.ts';
import { judgeSolutions } from '../judge/judge-solutions.ts';
import type { LocalJudge } from '../judge/local-judge.ts';
import type { Prepared } from '../judge/rules.ts';
import { InputError } from '../model/errors.ts';
import type { GradeEvent } from '../model/events.ts';
import type { GradeReport, StudentResult } from '../model/grade.ts';
import { noticesOf, type Problem } from '../model/problem.ts';
import { newReport } from '../model/report.ts';
import { huntFullMarks, requireHuntable } from './hunt.ts';
import { readClass } from './intake/read-class.ts';
import type { Submission } from './intake/submission.ts';
import { pickProgram } from './pick.ts';
import { matchRoster } from './roster/match-roster.ts';
import type { Roster } from './roster/roster.ts';
import { judgedResult, unjudgedResult } from './student-result.ts';

export interface GradeOptions {
  /** Where results are remembered between runs. */
  cacheFolder?: string;
  /** False runs every case again. */
  cache?: boolean;
  roster?: Roster;
  /** `<student id>=<path>`, or a file name to prefer for everyone. */
  entries?: string[];
  /** Stress-test each full-marks submission for this long. */
  huntSeconds?: number;
  typecheck?: boolean;
  /** In place of this machine's own cores. */
  judge?: Judge;
  onEvent?: (event: GradeEvent) => void;
}

export interface Grading {
  report: GradeReport;
  /** By student id. */
  sources: Map<string, Source>;
}

/** Refuses what would make the work of judging useless. */
export function requireGradable(problem: Problem, { huntSeconds }: GradeOptions): void {
  if (huntSeconds) requireHuntable(problem);
  if (!problem.scoring.prefersLowScores) return;
  throw new InputError(
    `Lower scores are better in ${problem.id}, so they cannot serve as grades.`,
    'See each score with "tiltyard run", and grade by a scale of your own.',
  );
}

/** Everyone who submitted or is on the roster gets a result. */
export async function gradeClass(
  local: LocalJudge,
  problem: Prepared,
  path: string,
  options: GradeOptions,
): Promise<Grading> {
  const { machine } = local;
  const { roster, huntSeconds, onEvent } = options;
  const { version, startedAt } = newReport('run');
  const intake = await readClass(path, {
    languages: new Languages(problem.languages),
    entries: options.entries,
    signal: machine.signal,
  });
  const { submissions, absent, warnings } = roster
    ? matchRoster(roster, intake.submissions)
    : { ...intake, absent: [], warnings: [] as string[] };
  onEvent?.({ type: 'class', submissions: submissions.length });

  const judge = new CachedJudge(options.judge ?? local, options.cacheFolder, options.cache === false);
  // Trying possible entries on the samples is not counted among the runs.
  const trials = new CachedJudge(
    options.judge ?? local,
    options.cacheFolder && join(options.cacheFolder, 'samples'),
    options.cache === false,
  );
  const task = { problem, cases: problem.cases, typecheck: options.typecheck, secrets: [path] };
  const sources = new Map<string, Source>();
  let done = 0;
  const total = submissions.filter(({ project }) => project).length;
  const gradeOne = async (submission: Submission): Promise<StudentResult> => {
    const { source, status = 'not-judged', ...particulars } = await pickProgram(trials, submission, task);
    if (source) sources.set(source.name, source);
    const [result] = source ? await judgeSolutions(judge, [source], task) : [];
    return result ? judgedResult(particulars, result) : unjudgedResult(problem, machine.origin, status, particulars);
  };
  const results: StudentResult[] = [];
  try {
    const pace = { concurrency: judge.concurrencyFor(), backpressure: Number.POSITIVE_INFINITY };
    for await (const result of pMapIterable(submissions, gradeOne, pace)) {
      done += Number(submissions[results.push(result) - 1]?.project !== undefined);
      if (result.verdict) onEvent?.({ type: 'student', result, done, total });
    }
  } finally {
    for (const each of [judge, trials]) each.dispose();
  }
  results.push(
    ...absent.map((student) => unjudgedResult(problem, machine.origin, 'no-submission', { student, notes: [] })),
  );
  const exposed = results.filter(({ worker, sandbox }) => worker && !sandbox.confined).map(({ worker }) => worker);
  for (const worker of new Set(exposed)) warnings.push(`The worker ${worker} did not confine submissions.`);
  const interrupted = machine.signal.aborted || undefined;
  const report: GradeReport = {
    version,
    command: 'grade',
    startedAt,
    interrupted,
    runs: judge.runs,
    warnings: [...noticesOf(problem), ...intake.warnings, ...warnings],
    results,
  };
  if (huntSeconds && !interrupted) {
    const onProgress = (done: number, total: number): void => onEvent?.({ type: 'hunt', done, total });
    await huntFullMarks(local, problem, { report, sources }, { seconds: huntSeconds, onProgress });
  }
  return { report, sources };
}
