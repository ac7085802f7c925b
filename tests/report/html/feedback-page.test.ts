import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderStudentPage } from '../../../harness/report/feedback-zip.ts';
import { feedbackFileNames } from '../../../harness/report/html/file-names.ts';
import { casesForStudent, visibleToStudent } from '../../../harness/report/student/cases.ts';
import { studentViewOf } from '../../../harness/report/student/view.ts';
import { feedbackPage, SOURCES, student } from './support.ts';

/** Every field carries the secret, as it would from a solution that tries to smuggle its input out. */
function leakyCase(name, secret, number) {
  const line = { before: '', marked: `${secret}-output`, after: '' };
  return {
    ...{ name, verdict: 'RE', cpuMs: number, wallMs: number, memoryKiB: 1024 * number, rerunAlone: number === 1 },
    ...{ message: `${secret}-message`, input: `${secret}-input`, stderr: `${secret}-stderr` },
    ...{ hints: [`${secret}-hint`], refused: [`${secret}-refused`], fieldAddedLater: secret },
    location: { file: 'main.ts', line: number, code: `${secret}-code` },
    difference: { line: number, expected: line, actual: line, query: `${secret}-query`, diff: [] },
  };
}

function feedback(reveal, secret, number = 1, more = {}) {
  const result = student('student-1', 'RE', {
    cases: [leakyCase('sample/01', 'public', 3), leakyCase(`large/${secret}-name`, secret, number)],
    counterexample: { ...leakyCase('', `${secret}-hunt`, number), expected: secret, actual: secret },
    ...{ huntedInputs: number, notes: [`${secret}-note`], candidates: [`${secret}-candidate`] },
    ...more,
  });
  return feedbackPage(result, { title: 'Sums', sources: SOURCES, reveal });
}

const leaks = (html, secret) => [...new Set(html.match(new RegExp(`(?<=${secret}-)\\w+`, 'g')))].sort().join(' ');

test('by default, nothing of a hidden case but its verdict changes a byte of the page', () => {
  expect(feedback('verdict', 'secret', 1)).toBe(feedback('verdict', 'another', 2));
});

test("a student's view holds nothing of a hidden case or of the teacher's notes, even as JSON", () => {
  const result = student('student-1', 'RE', {
    cases: [leakyCase('large/secret-name', 'secret', 1)],
    counterexample: leakyCase('', 'secret', 1),
    notes: ['secret-note'],
    worker: 'secret-host',
    fieldAddedLater: 'secret',
  });
  const mark = { score: 7, comments: ['Well done.'], notes: ['secret-note'], fieldAddedLater: 'secret' };
  const text = JSON.stringify(studentViewOf({ results: [result], mark }, { reveal: 'verdict' }));
  expect(text).not.toContain('secret');
  expect(JSON.parse(text)).toMatchObject({
    results: [{ cases: [{ name: 'large/case 1', verdict: 'RE' }] }],
    mark: { score: 7, comments: ['Well done.'] },
  });
});

test('a sample shows its evidence', () => {
  expect(leaks(feedback('verdict', 'secret'), 'public')).toBe('code hint message output query refused stderr');
});

test('`input` adds the name, the input and where it first went wrong, and no more', () => {
  expect(leaks(feedback('input', 'secret'), 'secret')).toBe('input name query');
  expect(feedback('input', 'secret', 1).replace(/(?<=ine )1\b/g, '2')).toBe(feedback('input', 'secret', 2));
});

test('`all` adds the evidence and the counterexample, but not what is meant for the teacher', () => {
  expect(leaks(feedback('all', 'secret'), 'secret')).toBe('code hint hunt message name output query refused stderr');
});

test("a compiler's error is shown, and the judge's own is not", () => {
  const diagnostics = [{ message: 'why-it-failed' }];
  expect(feedback('verdict', 'secret', 1, { status: 'compile-error', diagnostics })).toContain('why-it-failed');
  const page = feedback('verdict', 'secret', 1, { status: 'judge-error', score: null, diagnostics });
  expect(page).not.toContain('why-it-failed');
  expect(page).toMatch(/No score.*not your fault/);
});

test.for(['sample', 'samples/01', 'large/sample/01', 'Sample/01'])('%s is hidden', (name) => {
  expect(visibleToStudent(leakyCase(name, 'secret', 1), 'verdict')).toStrictEqual({ verdict: 'RE' });
});

test('an only problem that a roster rescales has one score, which is the gradebook’s', () => {
  const mark = {
    ...{ id: 's1', name: 's1', rawScore: 75, penalty: 0, added: 0, score: 75, maxScore: 100, comments: [] },
    problems: [{ problem: 'sums', earned: 75, rawScore: 75, maxScore: 100 }],
    gradebook: { score: 15, maxScore: 20 },
  };
  const context = { title: 'Sums', sourcesOf: () => [] };
  const page = renderStudentPage({}, { results: [student('s1', 'AC AC AC WA')], mark }, context, 'verdict');
  expect(page.match(/(?<=class="score">)\d+/g)).toEqual(['15']);
  expect(page).toContain('The 100 points of its cases are scaled to 20.');
});

test('hidden cases are numbered within their group', () => {
  const cases = ['sample/a', 'small/b', 'small/deep/c', 'large/d', 'e'].map((name) => ({ name, verdict: 'AC' }));
  const names = casesForStudent(cases, 'verdict').map(({ name }) => name);
  expect(names).toEqual(['sample/a', 'small/case 1', 'small/case 2', 'large/case 1', 'tests/case 1']);
});

const namesFor = (...names) => feedbackFileNames(names.map((name) => ({ id: name, name })));

test('file names are recognisable in any script, and safe', () => {
  expect(feedbackFileNames([{ id: '12', name: '学生 一' }])).toEqual(['学生-一-12.html']);
  expect(namesFor('छात्र', '../../x', 'CON', 'index', '..', 'a\u202eb')).toEqual(
    ['छात्र', 'x', 'student-CON', 'student-index', 'student', 'ab'].map((stem) => `${stem}.html`),
  );
});

test('file names differ even where case and Unicode form are ignored', () => {
  expect(namesFor('a', 'A', 'a-2', 'é', 'e\u0301', 'ss', 'ß')).toEqual(
    ['a', 'A-2', 'a-2-2', 'é', 'é-2', 'ss', 'ß-2'].map((stem) => `${stem}.html`),
  );
});

test('any name gives a short file name with nothing special in it', () => {
  const text = fc.string({ unit: 'binary', maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(text, text, (id, name) => {
      const [file] = feedbackFileNames([{ id, name }]);
      expect(file).toMatch(/^[^-./\\:*?"<>|\p{C}\s][^./\\:*?"<>|\p{C}\s]*\.html$/u);
      expect(Buffer.byteLength(file)).toBeLessThan(240);
    }),
  );
});
