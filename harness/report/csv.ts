import Papa from 'papaparse';
import { type GradeReport, STATUS_NAMES, type StudentResult } from '../model/grade.ts';

/** What a spreadsheet would run as a formula. The library's own pattern misses text of several lines. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;

type Cell = string | number | null;

const rounded = (score: number): number => Number(score.toFixed(4));

function rowOf(result: StudentResult, groupNames: string[]): Cell[] {
  const { student, status, verdict, score, maxScore, groups, notes, candidates } = result;
  const groupScores = groupNames.map((name) => {
    const group = groups.find((each) => each.name === name);
    return score === null || !group ? null : rounded(group.score);
  });
  const allNotes = candidates?.length ? [...notes, `Possible entry files: ${candidates.join(', ')}.`] : notes;
  return [
    student.id,
    student.name,
    STATUS_NAMES[status],
    verdict,
    score === null ? null : rounded(score),
    rounded(maxScore),
    ...groupScores,
    student.late ? 'yes' : 'no',
    allNotes.join(' '),
  ];
}

/** grades.csv. The BOM is what tells Excel that it is UTF-8. A missing score stays empty: it is not a zero. */
export function formatGrades({ results }: GradeReport): string {
  const groupNames = [...new Set(results.flatMap(({ groups }) => groups.map(({ name }) => name)))];
  const groupHeadings = groupNames.map((name) => `group ${name}`.trim());
  const header = ['id', 'name', 'status', 'verdict', 'score', 'max score', ...groupHeadings, 'late', 'notes'];
  const rows = [header, ...results.map((result) => rowOf(result, groupNames))];
  // Some spreadsheets also split at semicolons and tabs.
  const quotes = (cell: Cell): boolean => typeof cell === 'string' && /[;\t]/.test(cell);
  return `\ufeff${Papa.unparse(rows, { newline: '\r\n', escapeFormulae: FORMULA, quotes })}\r\n`;
}
