import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { renderFeedback, renderReport } from 'tiltyard';
import { json, outcomeOf, pick, read, STORED_REPORT, write } from '../support.mjs';

const [storedText, grades, canvas] = [STORED_REPORT, 'reports/grades.csv', 'reports/canvas-import.csv'].map(read);
const stored = JSON.parse(storedText);

const marksIn = ({ version, assignment, students, results }) => ({
  version,
  assignment: pick(assignment, 'title due timeZone'),
  late: pick(assignment.late, 'graceMinutes percentPerDay'),
  problems: assignment.problems.map((each) => pick(each, 'problem title points file')),
  students: students.map((student) => ({
    ...pick(student, 'id name late rawScore penalty added score maxScore due submitted'),
    problems: student.problems.map((each) => pick(each, 'problem earned rawScore maxScore daysLate')),
  })),
  results: results.map((result) => ({ ...pick(result, 'problem status'), id: result.student.id, ...outcomeOf(result) })),
});
// Every column keeps its place. Comments and notes are sentences, and new columns may follow them.
const columns = (text) =>
  text
    .trim()
    .split(/\r?\n/)
    .map((row, at) => row.split(',').slice(0, at === 0 ? 15 : 13));

assert.deepEqual(columns(renderReport(stored, 'csv')), columns(grades));
assert.match(renderReport(stored, 'html'), /Homework 1/);
assert.match(renderFeedback(stored, 's103'), /One brace is missing/);

const GRADE = 'grade assignment.yaml class --roster roster.csv --unconfined';
const again = json(0, GRADE);
assert.deepEqual(marksIn(again), marksIn(stored));
assert.deepEqual(again.changes, []);
assert.equal(read(STORED_REPORT), storedText);
assert.deepEqual(columns(read('reports/grades.csv')), columns(grades));
assert.equal(read('reports/canvas-import.csv'), canvas);
assert.match(read('reports/feedback/Student-B-s102.html'), /17\.8/);
assert.ok(existsSync('reports/feedback.zip'));

write('final.csv', 'id,score\ns103,33\n');
const adjusted = json(0, `${GRADE} --adjustments final.csv --starter starter --encoding windows-1252`);
assert.deepEqual(adjusted.students.map(({ score }) => score), [40, 21, 33, null]);
assert.equal(adjusted.changes.length, 2);
