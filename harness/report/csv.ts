import Papa from 'papaparse';
import { groupBy } from '../model/collections.ts';
import { type GradeReport, marksToShow, STATUS_NAMES, type StudentResult } from '../model/grade.ts';
import { commentsOf, type StudentMark } from '../model/marks.ts';

/** What a spreadsheet would run as a formula. The library's own pattern misses text of several lines. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;

export type Cell = string | number | null;

const rounded = (score: number): number => Number(score.toFixed(4));

function notesOf({ notes, candidates }: StudentResult): string[] {
  return candidates?.length ? [...notes, `Possible entry files: ${candidates.join(', ')}.`] : notes;
}

function rowOf(result: StudentResult, groupNames: string[]): Cell[] {
  const { student, status, verdict, score, maxScore, groups } = result;
  const groupScores = groupNames.map((name) => {
    const group = groups.find((each) => each.name === name);
    return score === null || !group ? null : rounded(group.score);
  });
  return [
    student.id,
    student.name,
    STATUS_NAMES[status],
    verdict,
    score === null ? null : rounded(score),
    rounded(maxScore),
    ...groupScores,
    student.late ? 'yes' : 'no',
    notesOf(result).join(' '),
  ];
}

function problemTable({ results }: GradeReport): Cell[][] {
  const groupNames = [...new Set(results.flatMap(({ groups }) => groups.map(({ name }) => name)))];
  const groupHeadings = groupNames.map((name) => `group ${name}`.trim());
  const header = ['id', 'name', 'status', 'verdict', 'score', 'max score', ...groupHeadings, 'late', 'notes'];
  return [header, ...results.map((result) => rowOf(result, groupNames))];
}

const POLICY_HEADINGS = ['raw score', 'penalty', 'added', 'final score', 'comment'];
const policyCells = ({ rawScore, penalty, added, score, comments }: StudentMark): Cell[] => [
  rawScore,
  penalty,
  added,
  score,
  comments.join('\n'),
];

/** The columns that one problem always has stay where they are. `score` is the final one. */
function adjustedTable(report: GradeReport, marks: StudentMark[]): Cell[][] {
  const [header = [], ...rows] = problemTable(report);
  const withMark = (row: Cell[], mark: StudentMark): Cell[] => [
    ...row.with(header.indexOf('score'), mark.score).with(-1, [row.at(-1), ...mark.notes].join(' ').trim()),
    ...policyCells(mark),
  ];
  return [[...header, ...POLICY_HEADINGS], ...rows.map((row, index) => withMark(row, marks[index] as StudentMark))];
}

function assignmentTable({ results }: GradeReport, marks: StudentMark[]): Cell[][] {
  const byStudent = groupBy(results, ({ student }) => student.id);
  const problems = marks[0]?.problems.map(({ problem }) => `problem ${problem}`) ?? [];
  const rows = marks.map((mark): Cell[] => {
    const own: StudentResult[] = byStudent.get(mark.id) ?? [];
    const unscored = own.find(({ score }, index) => score === null && mark.problems[index]?.rawScore === null);
    const notes = own.flatMap((result) =>
      notesOf(result).length > 0 ? `${result.problem}: ${notesOf(result).join(' ')}` : [],
    );
    return [
      ...[
        mark.id,
        mark.name,
        unscored && mark.score === null ? STATUS_NAMES[unscored.status] : (mark.status ?? STATUS_NAMES.graded),
      ],
      ...mark.problems.map(({ rawScore }) => rawScore),
      ...[mark.rawScore, mark.penalty, mark.added, mark.score, mark.maxScore],
      ...[
        mark.late ? 'yes' : 'no',
        mark.submitted ?? null,
        commentsOf(mark).join('\n'),
        [...mark.notes, ...notes].join(' '),
      ],
    ];
  });
  const totals = ['raw score', 'penalty', 'added', 'score', 'max score'];
  return [['id', 'name', 'status', ...problems, ...totals, 'late', 'submitted', 'comment', 'notes'], ...rows];
}

/** Rows of text that no spreadsheet runs as a formula. */
export function csvLines(rows: Cell[][], delimiter = ',', newline = '\r\n'): string {
  // Some spreadsheets also split at semicolons and tabs.
  const quotes = (cell: Cell): boolean => typeof cell === 'string' && /[;\t]/.test(cell);
  return Papa.unparse(rows, { delimiter, newline, escapeFormulae: FORMULA, quotes }) + newline;
}

/** The BOM is what tells Excel that it is UTF-8. */
export const csvFile = (rows: Cell[][]): string => `\ufeff${csvLines(rows)}`;

/** grades.csv. A missing score stays empty: it is not a zero. */
export function formatGrades(report: GradeReport): string {
  const marks = marksToShow(report);
  return csvFile(marks ? (report.assignment ? assignmentTable : adjustedTable)(report, marks) : problemTable(report));
}
