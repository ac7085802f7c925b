import { groupBy } from './collections.ts';
import type { HandBack } from './hand-back.ts';
import { type AssignmentRecord, isAdjusted, type ReplacedMark, type ScoreChange, type StudentMark } from './marks.ts';
import type { Report } from './report.ts';
import type { CaseResult, SetAside, SolutionResult } from './result.ts';
import type { SimilarPair } from './similarity.ts';
import { listed, shellWord } from './text.ts';
import type { Verdict } from './verdict.ts';

export interface Student {
  /** Unique in the class: the platform's id where there is one, or else the name of the file or folder. */
  id: string;
  name: string;
  late: boolean;
}

/** Each status, as a person reads it. Only `graded`, `compile-error` and `left-out` come with a score. */
export const STATUS_NAMES = {
  graded: 'graded',
  'compile-error': 'compile error',
  'judge-error': 'judge error',
  suspect: 'passes what nothing can',
  'no-submission': 'no submission',
  'no-solution': 'no solution found',
  'none-in-time': 'no commit before the deadline',
  'left-out': 'left out',
  ambiguous: 'several possible entry files',
  unreadable: 'unreadable submission',
  'not-judged': 'not judged',
} as const;

export type Status = keyof typeof STATUS_NAMES;

export function statusOf({ verdict, isSuspect, skipped, cases }: SolutionResult): Status {
  if (verdict !== 'JE') return verdict === 'CE' ? 'compile-error' : 'graded';
  if (isSuspect) return 'suspect';
  const isCutShort = skipped > 0 && cases.length > 0;
  return isCutShort ? 'not-judged' : 'judge-error';
}

/** `solution` is the student's id. */
export interface StudentResult extends Omit<SolutionResult, 'verdict' | 'score'> {
  student: Student;
  status: Status;
  /** Null where there was nothing to judge. */
  verdict: Verdict | null;
  /** Null is not zero: the teacher has to look. */
  score: number | null;
  /** What the teacher should know about this submission, such as a link that was left out. */
  notes: string[];
  /** The possible entry files, where the status is `ambiguous`. */
  candidates?: string[];
  /** Where no program could be judged: the files that arrived, and the extensions of those that would count. */
  received?: string[];
  extensions?: string[];
  /** How many inputs `--hunt` tried. */
  huntedInputs?: number;
}

/** The hunt in one submission ends at whichever comes first. */
export interface HuntEffort {
  runs?: number;
  seconds: number;
}

/** What `submit` gives. */
export type SubmissionResult = StudentResult & {
  /** Of the snapshot that judged it. */
  digest: string;
};

export interface GradeReport extends Omit<Report, 'command' | 'results'> {
  command: 'grade';
  results: StudentResult[];
  /** How many case results were run, and how many came from the cache. */
  runs: { fresh: number; cached: number };
  /** What did not match between the roster and the submissions, and files that belong to nobody. */
  warnings: string[];
  /** Reports of the first release lack it. */
  students?: StudentMark[];
  /** Absent where one problem was graded. */
  assignment?: AssignmentRecord;
  /** Since the last run into the same folder, falls first. */
  changes?: ScoreChange[];
  /** With git's times, the scores that grading each clone as it was at the deadline would change. */
  changesAtDeadline?: ScoreChange[];
  replaced?: ReplacedMark[];
  /** Absent unless the class was downloaded from a platform that takes feedback in bulk. */
  handBack?: HandBack;
  /** Absent where there was no hunt. */
  hunt?: HuntEffort;
  /** The input files that `--save` wrote. */
  saved?: string[];
  /** The most alike first. */
  similar?: SimilarPair[];
  /** What the search for those left out. */
  similarNotes?: string[];
}

export type AnyReport = Report | GradeReport;
export type AnyResult = SolutionResult | StudentResult;

const SET_ASIDE = 'Set aside: ';
const MOST_SET_ASIDE = 10;

export function setAsideNote(files: SetAside[] = []): string[] {
  const byReason = Array.from(
    groupBy(files, ({ reason }) => reason),
    ([reason, alike]) =>
      `${listed(
        alike.map(({ path }) => path),
        MOST_SET_ASIDE,
      )} (${reason})`,
  );
  return files.length > 0 ? [`${SET_ASIDE}${byReason.join('; ')}.`] : [];
}

export const CHOOSE_ENTRY = 'To choose, run again with one of these:';

/** What the teacher types to choose this file. `problem` is given in an assignment, where the file could answer another. */
export function entryOption(studentId: string, file: string, problem?: string): string {
  const value = `${studentId}=${problem ? `${problem}:` : ''}${file}`;
  // A value that begins with a dash would be taken for another option.
  return `--entry${value.startsWith('-') ? '=' : ' '}${shellWord(value)}`;
}

/** Nearly every real project has tests or build output, so that note alone is no reason to look. */
export function needsALook({ score, notes }: StudentResult): boolean {
  return score === null || notes.some((note) => !note.startsWith(SET_ASIDE));
}

/** Each student's results, in the order of the problems, and their mark. */
export function byStudent({
  results,
  students = [],
}: GradeReport): { results: [StudentResult, ...StudentResult[]]; mark?: StudentMark }[] {
  const marks = new Map(students.map((mark) => [mark.id, mark]));
  return Array.from(
    groupBy(results, ({ student }) => student.id),
    ([id, own]) => ({ results: own, mark: marks.get(id) }),
  );
}

/** The students' marks, where those say more than the results do. */
export function marksToShow(report: AnyReport): StudentMark[] | undefined {
  if (report.command !== 'grade') return undefined;
  return report.assignment || report.students?.some(isAdjusted) ? report.students : undefined;
}

/** Says whether the teacher has given a score in the place of a result's. */
export function settledIn({ students = [] }: Pick<GradeReport, 'students'>): (result: StudentResult) => boolean {
  const byId = new Map(students.map((mark) => [mark.id, mark]));
  return ({ student, problem }) => {
    const { isOverridden, problems = [] } = byId.get(student.id) ?? {};
    return isOverridden === true || problems.some((each) => each.problem === problem && each.earned !== each.rawScore);
  };
}

export function studentLabel({ id, name }: Pick<Student, 'id' | 'name'>): string {
  return id === name ? id : `${name} (${id})`;
}

/** How much of a hidden case a student's feedback shows. */
export const REVEAL_LEVELS = ['verdict', 'input', 'all'] as const;
export type Reveal = (typeof REVEAL_LEVELS)[number];

/** The failure that gave the solution its verdict or, where the problem accepts it all the same, its first. */
export function decidingCase({ cases, verdict }: SolutionResult): CaseResult | undefined {
  return cases.find((each) => each.verdict !== 'AC' && (each.verdict === verdict || verdict === 'AC'));
}
