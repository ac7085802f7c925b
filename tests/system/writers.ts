// Each command that writes, with a folder in which it has something to replace.
import { cpSync } from 'node:fs';
import { expect } from 'vitest';
import { folderWith, tiltyard, writeFiles } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { filesUnder } from '../support/workspace.ts';

/** Prints the number `n` a few thousand times, so that every answer takes several blocks. */
const repeating = (expression) =>
  `const n = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(\`\${${expression}}\\n\`.repeat(3000));\n`;

const generator = (first) => `import { defineGenerator } from 'tiltyard/authoring';
export default defineGenerator({
  cases: { 'sample/1': '${first}\\n', 'main/${first}': '${first + 1}\\n', 'main/last': '${first + 2}\\n' },
  random: (random) => random.int(50, 99) + '\\n',
});`;

const WORKSPACE = {
  'problems/p/problem.yaml': 'title: P\nlimits: { time: 20 }\ngroups: [{ name: main, points: 100 }]\n',
  'problems/p/generator.ts': generator(1),
  'problems/p/reference.js': repeating('n > 60 ? 0 : n'),
  'class/s1.js': repeating('n'),
  'class/s2.js': repeating('-n'),
  'section/s3.js': repeating('n'),
  'reports/.keep': '',
};

const KIT = ['kit', 'p', '--out', 'kit'];
const GRADE = ['grade', 'p', 'class'];

/** `first` has been run in the folder, and then the `changes` were made. `next` only reads what the command writes. */
export const WRITERS = Object.entries({
  init: { args: ['init', '.'], next: ['new', 'p'] },
  new: { args: ['new', 'q'], next: ['new', 'p'] },
  generate: { args: ['generate', 'p'], changes: { 'problems/p/generator.ts': generator(4) }, next: ['show', 'p'] },
  kit: { args: KIT, first: KIT, changes: { 'testcases/p/sample/1.out': '7\n'.repeat(5000) }, next: ['show', './kit'] },
  export: { args: ['export', 'p'], next: ['run', 'p', 'none.js'] },
  run: { args: ['run', 'p', 'class/s1.js', '--format', 'html', '--format', 'junit'], next: ['run', 'p', 'none.js'] },
  verify: { args: ['verify', 'p', '--format', 'html'] },
  'stress --save': { args: ['stress', 'p', 'class/s1.js', '--seed', '1', '--save'], exitCode: 1 },
  'harden --save': { args: ['harden', 'p', '--seed', '1', '--runs', '3', '--save'] },
  ...(HAS_NATIVE && {
    grade: { args: ['grade', 'p', 'section'], first: GRADE, next: ['run', 'p', 'none.js'] },
  }),
}).map(([name, writer]) => ({ name, exitCode: 0, ...writer }));

let generated: Record<string, string> | undefined;

export async function folderFor({ first, changes = {} }) {
  const folder = folderWith(generated ?? WORKSPACE);
  if (!generated) expect((await tiltyard(folder, ['generate'])).exitCode).toBe(0);
  generated ??= filesUnder(folder);
  if (first) expect((await tiltyard(folder, first)).exitCode).toBe(0);
  writeFiles(folder, changes);
  return folder;
}

export function copyOf(folder) {
  const copy = folderWith();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** The files, by the top folder that they are in. Reports have times in them, so of a new one only its being whole counts. */
export function setsIn(folder, before = {}) {
  const sets = {};
  for (const [path, text] of Object.entries(filesUnder(folder))) {
    if (path.includes('.cache/results/')) continue;
    const isNewReport = /^reports\/(?!earlier\/|p\/|grades\.csv)/.test(path) && before[path] !== text;
    const set = path.startsWith('reports/') ? 'reports' : 'the rest';
    sets[set] = {
      ...sets[set],
      [path.replace(/-\d{8}T\d{6}-\w+/, before[path] ? '$&' : '')]: isNewReport ? isWhole(path, text) : text,
    };
  }
  return sets;
}

function isWhole(path, text) {
  if (path.endsWith('.json')) return typeof JSON.parse(text) === 'object';
  return path.endsWith('.zip') ? text.includes('PK\x05\x06') : /<\/(html|testsuites)>\s*$/.test(text);
}
