import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, tiltyardJson } from '../support/cli.ts';
import { expectAll, judgeEach, ONE_CASE } from '../support/judging.ts';
import { BACK_ENDS } from '../support/native.ts';
import { hasLinks } from '../support/tools.ts';

const HELPER = 'export const one: number = 1;';
const importing = (path) => `import { one } from '${path}';\nconsole.log(one);`;
const failsAt = (file, line) => ({ verdict: 'CE', score: 0, cases: [], diagnostics: [{ location: { file, line } }] });

describe.each(BACK_ENDS)('%s', (sandbox) => {
  const flags = ['--sandbox', sandbox];

  test('everyday TypeScript runs with no tsconfig and no install', async () => {
    const solutions = {
      'enum.ts': 'enum Side { Black, White } const enum Step { One = 1 } console.log(Side.White * Step.One);',
      'namespace.ts': 'namespace Board { export const one = 1; } console.log(Board.one);',
      'property.ts': 'class A { y = this.x; constructor(private x: number) {} } console.log(new A(1).y);',
      'node.ts': 'class Node { value = 1; } console.log(new Node().value);',
      'mixed.ts': "import fs from 'fs'; export const os = require('os'); console.log(fs.readFileSync(0, 'utf8'));",
      'await.ts': "import os from 'os'; console.log(await require('fs').readFileSync(0, 'utf8') + os.EOL);",
      'guard.ts': 'export function main() { console.log(1); } if (require.main === module) main();',
      'await-guard.ts': 'await 0; if (require.main === module) console.log(1);',
      'type-error.ts': 'const one: string = 1; console.log(one);',
    };
    expectAll(await judgeEach(solutions, { flags }), 'AC');
  });

  test.runIf(hasLinks())('a link in a folder solution is not followed', async () => {
    const folder = folderWith({
      ...ONE_CASE,
      'other/helper.ts': HELPER,
      'file/main.ts': importing('./helper'),
      'folder/main.ts': importing('./lib/helper'),
      'other/main.ts': 'console.log(1);',
      'entry/own.ts': 'console.log(2);',
    });
    symlinkSync(join(folder, 'other/helper.ts'), join(folder, 'file/helper.ts'));
    symlinkSync(join(folder, 'other'), join(folder, 'folder/lib'));
    symlinkSync(join(folder, 'other/main.ts'), join(folder, 'entry/main.ts'));
    const { report } = await tiltyardJson(folder, ['run', 'cases', 'file', 'folder', 'entry', ...flags]);
    expect(report.results.map(({ verdict }) => verdict)).toEqual(['CE', 'CE', 'WA']);
  });

  test('type errors are CE under --typecheck', async () => {
    const solutions = {
      'bad.ts': '\nconst one: string = 1; console.log(one);',
      'good.ts':
        "import fs from 'node:fs'; class Node { name = fs.readFileSync(0, 'utf8'); } console.log(new Node().name);",
    };
    const results = await judgeEach(solutions, { flags: [...flags, '--typecheck'] });
    expect(results).toMatchObject({ 'bad.ts': failsAt('bad.ts', 2), 'good.ts': { verdict: 'AC' } });
  });
});

test('every extension runs, and so do older JavaScript and files saved on Windows', async () => {
  const typed = "import fs from 'node:fs'; const text: string = fs.readFileSync(0, 'utf8'); console.log(text);";
  const solutions = {
    ...Object.fromEntries(['ts', 'mts', 'cts'].map((extension) => [`a.${extension}`, typed])),
    ...Object.fromEntries(['js', 'mjs', 'cjs'].map((extension) => [`b.${extension}`, typed.replace(': string', '')])),
    'sloppy.js': 'undeclared = 01; console.log(undeclared); return;',
    'windows.ts': '\ufeff#!/usr/bin/env node\r\nconsole.log(1);\r\n',
    'meta.mjs': "import url from 'url'; if (process.argv[1] === url.fileURLToPath(import.meta.url)) console.log(1);",
  };
  expectAll(await judgeEach(solutions), 'AC');
});

test('a folder runs from its entry, and imports its own files', async () => {
  const solutions = {
    plain: { 'main.ts': importing('./lib/helper'), 'lib/helper.ts': HELPER },
    'js-suffix': { 'index.ts': importing('./helper.js'), 'helper.ts': HELPER },
    unnamed: { 'knights.ts': importing('./helper.ts'), 'helper.ts': HELPER, 'knights.test.ts': 'throw 1;' },
    json: { 'main.js': "console.log(require('./data.json').one);", 'data.json': '{ "one": 1 }' },
    configured: { 'main.ts': 'console.log(1);', 'tsconfig.json': '{ broken', 'package.json': '{ "type": "module" }' },
    guarded: {
      'main.js': "const { one } = require('./helper'); if (require.main === module) console.log(one);",
      'helper.js': "exports.one = 1; if (require.main === module) console.log('self-test');",
    },
  };
  expectAll(await judgeEach(solutions), 'AC');
});

test('a syntax error or a missing import is CE, with the file and line', async () => {
  const results = await judgeEach({
    'syntax.ts': 'let a = 1;\r\n\r\nlet b = ;\r\n',
    folder: { 'main.ts': importing('./helper'), 'helper.ts': `${HELPER}\nconst = 2;` },
    'package.ts': importing('lodash'),
  });
  expect(results).toMatchObject({
    'syntax.ts': failsAt('syntax.ts', 3),
    folder: failsAt('folder/helper.ts', 2),
    'package.ts': failsAt('package.ts', 1),
  });
});

test('a lone file may import a neighbour only with --include', async () => {
  const [solutions, files] = [{ 'a.ts': importing('./lib/helper') }, { 'lib/helper.ts': HELPER }];
  const { 'a.ts': alone } = await judgeEach(solutions, { files });
  expect(alone).toMatchObject({ verdict: 'CE', diagnostics: [{ message: expect.stringContaining('--include') }] });
  expectAll(await judgeEach(solutions, { files, flags: ['--include', 'lib'] }), 'AC');
});

test('a module may define __filename and __dirname for itself', async () => {
  const solutions = {
    'url.mjs': `import path from 'path'; import { fileURLToPath } from 'url';
      const __filename = fileURLToPath(import.meta.url);
      const __dirname = path.dirname(__filename);
      console.log(Number(__filename.startsWith(__dirname)));`,
    'meta.ts': 'const { dirname: __dirname } = import.meta; console.log(Number(__dirname.length > 0));',
  };
  expectAll(await judgeEach(solutions), 'AC');
});

test('a string that ends in "from " is not an import, and does not get a lone file bundled', async () => {
  const describing = 'const describe = (a, b) => "To get from " + a + " to " + b;';
  const results = await judgeEach({
    'unused.js': `${describing} function unused() { const k = 1; k = 2; } console.log(1);`,
    'early.js': `${describing} const get = () => n; console.log(get() ?? 1); const n = 2;`,
    'await.ts': `${importing('lodash')} await 0;`,
  });
  expect(Object.values(results).map(({ verdict }) => verdict)).toEqual(['AC', 'RE', 'CE']);
});
