import { join } from 'node:path';
import { grade } from '../../harness/index.ts';
import { folderWith } from './cli.ts';

export const SUM_CASES = {
  'sum/sample/1.in': '1 2\n',
  'sum/sample/1.out': '3\n',
  'sum/secret/1.in': '20 22\n',
  'sum/secret/1.out': '42\n',
};

/** Programs that read `a b`, and print an expression of them. `top` goes before. */
export const js = (sum = 'a + b', top = '') =>
  `${top}\nconst [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(${sum});\n`;
export const py = (sum = 'a + b', top = '') => `${top}\na, b = map(int, input().split())\nprint(${sum})\n`;
export const c = (sum = 'a + b', top = '') =>
  `#include <stdio.h>\n${top}\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", ${sum}); }\n`;
export const java = (sum = 'a + b', head = 'public class Main') =>
  `${head} {\n public static void main(String[] args) throws Exception {\n var in = new java.util.Scanner(System.in); int a = in.nextInt(), b = in.nextInt();\n System.out.println(${sum}); } }\n`;

/** A folder with the problem `sum`, and `class` with a folder of files for each student. */
export function classOf(students, cases = SUM_CASES) {
  const files = Object.entries(students).flatMap(([id, own]) =>
    Object.entries(own).map(([path, text]) => [`class/${id}/${path}`, text]),
  );
  return folderWith({ ...cases, ...Object.fromEntries(files) });
}

/** The results by student. */
export async function gradeIn(folder, options = {}) {
  const { results } = await grade(join(folder, 'sum'), join(folder, 'class'), { timeMs: 20_000, ...options });
  return Object.fromEntries(results.map((result) => [result.solution, result]));
}

export const gradeAll = (students, options) => gradeIn(classOf(students), options);

/** Those who lack full marks, with the evidence. */
export const shortOfFull = (results) =>
  Object.values(results)
    .filter(({ score }) => score !== 100)
    .map(({ solution, status, notes, diagnostics, cases }) => ({
      solution,
      status,
      notes,
      diagnostics,
      case: cases.find(({ verdict }) => verdict !== 'AC'),
    }));
