import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { folderWith } from './cli.ts';

/** A program that reads `a b` and prints an expression of them. */
export const printing = (expression) =>
  `const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(${expression});\n`;

export const generatorOf = (cases) => `import { defineGenerator } from 'tiltyard/authoring';
export default defineGenerator({ cases: { ${cases} } });
`;

export const CASES = String.raw`'sample/01': '1 2\n', 'main/01': (random) => random.int(10, 99) + ' 7\n'`;

/** A workspace with one small problem, `sum`, whose cases are not generated yet. */
export function sumWorkspace(changes = {}) {
  return folderWith({
    'problems/sum/problem.yaml': 'title: Sum\nlimits:\n  time: 20\ngroups:\n  - name: main\n    points: 100\n',
    'problems/sum/generator.ts': generatorOf(CASES),
    'problems/sum/validator.ts': 'export default (input) => { input.ints(2, 0, 99); input.newline(); };',
    'problems/sum/reference.ts': printing('a + b'),
    ...changes,
  });
}

/** The text of every file under a folder, by path. */
export function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'utf8')]));
}
