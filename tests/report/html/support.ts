import { gunzipSync } from 'node:zlib';
import { renderStudentPage } from '../../../harness/report/feedback-zip.ts';
import { renderReportPage } from '../../../harness/report/html/report-page.ts';

export const CASE_NAMES = ['sample/01', 'small/01-empty', 'small/02-pair', 'large/01-full'];
export const SOURCES = [{ path: 'main.ts', text: 'const first = 1;\r\nboom();\r\nconst last = 3;\r\n' }];

const EVIDENCE = {
  WA: {
    input: '1 2',
    difference: {
      line: 1,
      expected: { before: 'sum ', marked: '3', after: '' },
      actual: { before: 'sum ', marked: '4\u200b', after: '' },
      diff: [],
    },
    hints: ['Count again.'],
  },
  RE: { message: 'boom is not defined', location: { file: 'class/main.ts', line: 2, code: 'boom();' } },
};

/** A result with these verdicts, given as one string. */
export function solution(name, verdictList, more = {}, caseNames = CASE_NAMES) {
  const verdicts = verdictList.split(' ').filter(Boolean);
  const usage = { cpuMs: 40, wallMs: 50, memoryKiB: 40_960 };
  return {
    problem: 'sums',
    solution: name,
    verdict: verdicts.find((verdict) => verdict !== 'AC') ?? 'AC',
    score: Math.round((100 * verdicts.filter((verdict) => verdict === 'AC').length) / caseNames.length),
    maxScore: 100,
    groups: [],
    cases: verdicts.map((verdict, index) => ({ name: caseNames[index], verdict, ...usage, ...EVIDENCE[verdict] })),
    skipped: caseNames.length - verdicts.length,
    limits: { timeMs: 1000, memoryMiB: 256, outputMiB: 4 },
    sandbox: { name: 'native', confined: true, protections: [] },
    runtime: 'node 20',
    ...more,
  };
}

export function student(id, verdictList, more = {}, caseNames = CASE_NAMES) {
  const own = { student: { id, name: id, late: false }, status: 'graded', notes: [] };
  return solution(id, verdictList, { ...own, ...more }, caseNames);
}

export const SMALL_CLASS = [
  student('student-10', 'AC AC AC AC'),
  student('student-2', 'AC WA AC WA', { student: { id: 'u77', name: 'student-2 zoë', late: true } }),
  student('student-3', 'RE RE RE RE'),
  student('student-4', 'AC WA AC WA'),
  student('student-1', '', { status: 'ambiguous', verdict: null, score: null, candidates: ['a.ts', 'b.ts'] }),
];

export function largeClass(size, caseCount = 36) {
  const names = Array.from({ length: caseCount }, (_, index) => `group-${Math.floor(index / 9)}/${index}`);
  return Array.from({ length: size }, (_, index) => {
    const verdicts = names.map((_, place) => ((place + 1) % ((index % 50) + 2) === 0 ? 'WA' : 'AC'));
    return student(`student-${index + 1}`, verdicts.join(' '), {}, names);
  });
}

export function reportPage(results, more = {}, context = {}) {
  const report = { version: 1, command: 'grade', startedAt: '2030-01-02T03:04:05Z', warnings: [], results, ...more };
  return renderReportPage(report, { title: 'Sums', sourcesOf: () => SOURCES, ...context });
}

export function feedbackPage(result, { title, sources, reveal }) {
  return renderStudentPage({}, { results: [result] }, { title, sourcesOf: () => sources }, reveal);
}

/** The first data of this kind that a page holds for its script. */
export function packedIn(html, kind) {
  const [, text] = new RegExp(`data-packed="${kind}">([^<]*)`).exec(html);
  return JSON.parse(gunzipSync(Buffer.from(text, 'base64')).toString());
}

/** A class of two problems and its marks, in which each tenth student has a note. */
export function markedClass(size) {
  const names = ['sums', 'max'];
  const students = largeClass(size);
  const results = students.flatMap((result, index) =>
    names.map((problem) => ({ ...result, problem, notes: index % 10 === 0 ? ['Look.'] : [] })),
  );
  const marks = students.map(({ student, score }) => ({
    ...student,
    rawScore: 2 * score,
    penalty: 0,
    added: 0,
    score: 2 * score,
    maxScore: 200,
    problems: names.map((problem) => ({ problem, earned: score, rawScore: score, maxScore: 100, penalty: 0 })),
    comments: [],
    notes: [],
  }));
  const problems = names.map((problem) => ({ problem, title: problem, points: 100, file: '*' }));
  return reportPage(results, { students: marks, assignment: { title: 'Two', problems, timeZone: 'UTC' } });
}

export async function shownNames(page) {
  await page.waitForSelector('[aria-sort]');
  return page.locator('.scroller tbody th bdi').allTextContents();
}

/** Waits for the dialog to show this name, and returns it. */
export async function detailsOf(page, name) {
  await page.locator('dialog[open] h1').getByText(name, { exact: true }).waitFor();
  return page.locator('dialog');
}
