import { join } from 'node:path';
import { matchRoster } from '../../../harness/grade/roster/match-roster.ts';
import { planRoster } from '../../../harness/grade/roster/plan-roster.ts';
import { readRoster } from '../../../harness/grade/roster/read-roster.ts';
import { withTeamsSpread } from '../../../harness/grade/roster/teams.ts';
import { rosterWithScores } from '../../../harness/grade/roster/upload.ts';
import { folderWith } from '../../support/cli.ts';

export const rosterOf = (content, options) => readRoster(join(folderWith({ 'r.csv': content }), 'r.csv'), options);

/** A submission that will score this much out of 100. */
export function handedIn(platform, id, score, name = id) {
  return { student: { id, name, late: false }, account: platform ? { platform, id } : undefined, notes: [], score };
}

export function grade(content, submissions, options) {
  const roster = rosterOf(content, options);
  const match = matchRoster(roster, withTeamsSpread(submissions, roster, options?.teams));
  const results = [...match.submissions, ...match.absent.map((student) => ({ student, score: null }))];
  const marks = results.map(({ student, score, comment }) => ({ id: student.id, score, maxScore: 100, comment }));
  const plan = planRoster(roster, marks);
  const bytes = rosterWithScores(plan);
  return { ...match, plan, bytes, text: bytes.toString() };
}

export const canvas = (one = '', two = '3.00') => `\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501),Lab 10 (510),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,5.00,(read only)
"One, Student",11,0071,s1,A,${one},1.00,50
"Two, ""Stu""",12,0072,s2,"A",${two},,
"Three, Student",13,0073,s3,A,EX,,
"Four, Student",14,0074,s4,A,7.00,,
`;

export const moodle = (one = '', two = '') => `\
\ufeffIdentifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 101","Same Name",s1@example.org,"Submitted for grading - 2 hours late",Team A,${one},10.00,-,"two
lines"
"Participant 102","Same Name",s2@example.org,"Submitted for grading",Team A,"${two}",10.00,-,
"Participant 103","Élève Trois",s3@example.org,"No submission",Team B,,10.00,-,
`;
