import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { formatGrades } from '../../harness/report/csv.ts';

const resultFor = (name, rest = {}) => ({
  student: { id: 's1', name, late: false },
  status: 'graded',
  verdict: 'WA',
  score: 0,
  maxScore: 100,
  groups: [{ name: 'small', score: 0, maxScore: 100 }],
  notes: [],
  ...rest,
});

test('an earned zero is 0, and a missing score is empty', () => {
  const results = [
    resultFor('Élève, Un', { student: { id: 's1', name: 'Élève, Un', late: true } }),
    resultFor('Two', { status: 'judge-error', verdict: 'JE', score: null }),
    resultFor('Three', { status: 'ambiguous', verdict: null, score: null, groups: [], candidates: ['a.ts', 'b.ts'] }),
  ];
  expect(formatGrades({ results }).split('\r\n')).toEqual([
    '\ufeffid,name,status,verdict,score,max score,group small,late,notes',
    's1,"Élève, Un",graded,WA,0,100,0,yes,',
    's1,Two,judge error,JE,,100,,no,',
    's1,Three,several possible entry files,,,100,,no,"Possible entry files: a.ts, b.ts."',
    '',
  ]);
});

test.each(['=1+1', '+1', '-1', '@A1', '\t=1', ' =1', '=1\n+1', '="a","b"'])('the name %j stays text', (name) => {
  expect(Papa.parse(formatGrades({ results: [resultFor(name)] })).data[1][1]).toBe(`'${name}`);
});
