import { join } from 'node:path';
import { loadProblem } from '../../harness/problem/load-problem.ts';
import { folderWith, tiltyardJson } from './cli.ts';

export const MODERN = 'problem_format_version: 2025-09\nname: Double\n';
export const TIMED = `${MODERN}limits: { time_limit: 20 }\n`;

/** A program that reads a number `n`, and prints an expression of it. */
export const answering = (expression) =>
  `const n = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(${expression});\n`;

/** A validator. Its code has `text` from stdin, its `args`, and `write` for a feedback file. */
export const validator = (code) => `const fs = require('fs');
const [text, args] = [fs.readFileSync(0, 'utf8'), process.argv.slice(2)];
const write = (name, content) => fs.writeFileSync(args[2] + name, String(content));
const end = (isRight) => process.exit(isRight ? 42 : 43);
${code}`;

/** Cases of doubling a number: the first has the input 1, the next 2, and so on. */
export const casesNamed = (...names) =>
  Object.fromEntries(
    names.flatMap((name, index) => [
      [`data/${name}.in`, `${index + 1}\n`],
      [`data/${name}.ans`, `${2 * (index + 1)}\n`],
    ]),
  );

export const CASES = casesNamed('sample/1', 'secret/1', 'secret/2');

/** All that `verify` asks for besides problem.yaml and the cases. */
export const TRIMMINGS = {
  'statement/problem.en.md': 'Double it.\n',
  'input_validators/any.js': validator('end(true);'),
  'submissions/accepted/right.js': answering('2 * n'),
};

/** A folder with these files in `double/`, or beside it where a path starts with `../`. */
export function packageWith(files) {
  return folderWith(Object.fromEntries(Object.entries(files).map(([path, text]) => [join('double', path), text])));
}

export const loadPackage = (files) => loadProblem(join(packageWith(files), 'double'));

export function commandOn(files, command, ...args) {
  return tiltyardJson(packageWith(files), [command, 'double', ...args]);
}
