// What was released keeps working. Each folder here is one release, and is never edited:
//
//   workspace/   what a user stored with that release
//   programs/    written against its library, flags and JSON; each passes by exiting with 0
//   stored/      what those programs saw then
//   types.ts     written against its declarations
//
// A release adds a folder for what is new in it. Run this file once with RECORD=<release> to fill stored/, then seal
// the folder from inside it:  find . -type f | LC_ALL=C sort | xargs sha256sum > ../<release>.sha256
// TILTYARD_PACKAGE=<folder> tests another built checkout in place of this one.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT } from '../support/cli.ts';
import { has } from '../support/tools.ts';
import { filesUnder } from '../support/workspace.ts';

const HERE = join(ROOT, 'tests', 'compatibility');
const PACKAGE = process.env.TILTYARD_PACKAGE ?? ROOT;
const RELEASES = new Set(readdirSync(HERE).flatMap((name) => /^\d+\.\d+\.\d+/.exec(name) ?? []));
const PASSED = { all: '', exitCode: 0 };

/** The manual showed only catching these. One that is made takes its code first. */
const ERRORS_WITH_CODES = [
  { was: "new InputError('what'", now: "new InputError('bad-usage', 'what'" },
  { was: "new JudgeError('why'", now: "new JudgeError('judge-failed', 'why'" },
];

/** What a release promised and no longer holds. The copy that runs asserts `now` in place of `was`. See CHANGELOG.md. */
const SUPERSEDED = {
  '0.1.0/run.mjs': [
    // Only grade and verify have a cache, and only they take the flag.
    { was: 'loose/half.sh --no-cache', now: 'loose/half.sh' },
    // A shrunken input need not be the same one, but it is no longer.
    { was: 'holdsReport(await json(', now: 'holdsShrunk(await json(' },
    {
      was: "holdsReport(savedReport('out', 'run'));",
      now: `holdsShrunk(savedReport('out', 'run'));
      function holdsShrunk(report) {
        const [now, then] = [report, savedReport('reports', 'run')].map(({ results }) => results[1].counterexample);
        assert.ok(now.input.length <= then.input.length, now.input);
        for (const key of ['input', 'expected', 'actual', 'difference']) {
          assert.equal(typeof now[key], typeof then[key], key);
          now[key] = then[key];
        }
        holdsReport(report);
      }`,
    },
  ],
  // A Canvas upload-….csv had other assignments' columns and unmarked students' rows, whose import undoes newer marks.
  '0.1.0/grade.mjs': [
    {
      was: "assert.equal(read('reports/upload-roster.csv'), upload);",
      now: String.raw`assert.equal(
        read('reports/upload-roster.csv'),
        upload.replace(/,[^,\n]*$/gm, '').replace(/^.*,\n/gm, '').replace(/^ +/gm, ''),
      );`,
    },
    { was: "[2], 'Student A,101,a,s101,Section 1,10,1'", now: "[1], 'Student A,101,a,s101,Section 1,10'" },
  ],
  // Of a loaded problem, the manual showed the cases, and that it can be given to the other functions.
  '0.1.0/library.mjs': [
    ...ERRORS_WITH_CODES,
    {
      // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the program's source
      was: "holds(`problem-${reference.split('/').at(-1)}`, loadProblem(reference));",
      now: `const name = 'problem-' + reference.split('/').at(-1);
      const stored = JSON.parse((await import('node:fs')).readFileSync('../stored/' + name + '.json', 'utf8'));
      const { id, title, limits, cases } = loadProblem(reference);
      holds(name, { ...stored, id, title, limits, cases });`,
    },
    {
      was: "assert.equal(holds('library-altered', await judge(altered, WRONG)).score, 7);",
      now: 'await assert.rejects(judge(altered, WRONG), /changed after it was loaded/);',
    },
    {
      was: "const small = { ...sum, groups, cases: sum.cases.filter(({ name }) => name === 'small/01') };",
      now: `const { cpSync, writeFileSync } = await import('node:fs');
      cpSync('problems/sum', 'part/sum', { recursive: true });
      for (const file of ['small/01.in', 'small/01.out']) cpSync('testcases/sum/' + file, 'part/sum/testcases/' + file);
      writeFileSync('part/sum/problem.yaml', JSON.stringify({ title: sum.title, oneQueryPerLine: true, groups }));
      const small = loadProblem('part/sum', sum.limits);`,
    },
  ],
  '0.1.0/types.ts': [
    ...ERRORS_WITH_CODES,
    {
      was: "...{ id: 'own', title: 'Own', folder: '.', casesFolder: '.', oneQueryPerLine: false, programs: {} },",
      now: '...loaded,',
    },
  ],
};

function supersede(file, changes = []) {
  for (const { was, now } of changes) {
    const parts = readFileSync(file, 'utf8').split(was);
    expect(parts).toHaveLength(2);
    writeFileSync(file, parts.join(now));
  }
}

const node = (args, options) => execa(process.execPath, args, { reject: false, all: true, ...options });

describe.runIf(process.platform !== 'win32').each([...RELEASES])('release %s', (release) => {
  const folder = join(HERE, release);

  test('is as it was stored', () => {
    const sums = Object.keys(filesUnder(folder)).map((path) => {
      const hash = createHash('sha256').update(readFileSync(join(folder, path)));
      return `${hash.digest('hex')}  ./${path}`;
    });
    expect(sums.sort()).toEqual(readFileSync(`${folder}.sha256`, 'utf8').trim().split('\n').sort());
  });

  for (const program of readdirSync(join(folder, 'programs'))) {
    const needs = /^\/\/ Needs: (.+)/.exec(readFileSync(join(folder, 'programs', program), 'utf8'))?.[1].split(' ');
    test.runIf(has(...(needs ?? [])))(`${program} still works`, async () => {
      const project = folderWith();
      cpSync(folder, project, { recursive: true });
      cpSync(join(folder, 'workspace'), join(project, 'copy'), { recursive: true });
      supersede(join(project, 'programs', program), SUPERSEDED[`${release}/${program}`]);
      mkdirSync(join(project, 'node_modules'));
      symlinkSync(PACKAGE, join(project, 'node_modules', 'tiltyard'));
      const RECORD_INTO = process.env.RECORD === release ? join(folder, 'stored') : undefined;
      const options = { cwd: join(project, 'copy'), env: { RECORD_INTO, GITHUB_ACTIONS: undefined }, timeout: 280_000 };
      const { all, exitCode } = await node([join(project, 'programs', program)], options);
      expect({ all, exitCode }).toEqual(PASSED);
    });
  }

  test.runIf(existsSync(join(folder, 'types.ts')))('types.ts still compiles', async () => {
    const cwd = folderWith({
      'package.json': '{ "type": "module" }',
      'types.ts': readFileSync(join(folder, 'types.ts')),
      'node_modules/tiltyard/package.json': readFileSync(join(PACKAGE, 'package.json')),
    });
    supersede(join(cwd, 'types.ts'), SUPERSEDED[`${release}/types.ts`]);
    const installed = join(cwd, 'node_modules', 'tiltyard');
    symlinkSync(join(PACKAGE, 'node_modules'), join(installed, 'node_modules'));
    // Only packing writes the declarations, so dist/ has none.
    for (const args of [
      ['-p', join(PACKAGE, 'tsconfig.types.json'), '--outDir', join(installed, 'dist', 'types')],
      ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', 'types.ts'],
    ]) {
      const { all, exitCode } = await node([join(ROOT, 'node_modules/typescript/bin/tsc'), ...args], { cwd });
      expect({ all, exitCode }).toEqual(PASSED);
    }
  });
});
