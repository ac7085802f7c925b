import { readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { run as runCommand } from '../../harness/core/commands/run.ts';
import { Harness } from '../../harness/core/harness.ts';
import { folderWith, tiltyardJson, writeFiles } from '../support/cli.ts';
import { ONE_CASE } from '../support/judging.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { has } from '../support/tools.ts';

const processor = vi.hoisted(() => ({ model: 'first' }));
vi.mock('node:os', async (original) => ({ ...(await original()), cpus: () => [processor] }));

let cache = '';
beforeEach(() => {
  cache = join(folderWith(), 'tiltyard');
  vi.stubEnv('XDG_CACHE_HOME', join(cache, '..'));
  onTestFinished(() => void vi.unstubAllEnvs());
});

/** As a new command would. `compiles` has the arguments of each run of a compiler on the solution. */
async function judge(folder, solution, options = {}) {
  const harness = await Harness.open({ workspace: folder, ...options });
  const [compiles, { run }] = [[], harness.sandbox];
  harness.sandbox.run = (job) => {
    const words = job.command.args.join(' ');
    if (job.command.writable && !/Main\.\w+|all\.h|empty\./.test(words)) compiles.push(words);
    return run(job);
  };
  const { report } = await runCommand(harness, join(folder, 'cases'), [join(folder, solution)], {
    timeMs: 20_000,
  }).finally(() => harness.close());
  const [{ verdict, cases, setAside, diagnostics }] = report.results;
  return { compiles, outcome: { verdict, location: cases[0]?.location, setAside, diagnostics } };
}

const printing = (value, head = '') => `${head}\n#include <stdio.h>\nint main(void) { printf("%d\\n", ${value}); }\n`;

describe.runIf(HAS_NATIVE && has('gcc', 'g++', 'javac', 'python3'))('the compile cache', () => {
  test.each([
    ['a.c', { 'a.c': printing(1) }, 'AC'],
    ['a.ts', { 'a.ts': 'const one: number = 1;\nthrow new Error(String(one));' }, 'RE'],
    ['a.c', { 'a.c': '#include <assert.h>\nint main(int n, char **_) {\n  assert(n > 5);\n}' }, 'RE'],
    ['a.c', { 'a.c': Buffer.from(`\ufeff${printing(1)}`, 'utf16le') }, 'AC'],
    ['a.py', { 'a.py': Buffer.from('\ufeffprint(1)\n', 'utf16le') }, 'AC'],
    [
      'p',
      { 'p/main.c': printing('one()', 'int one(void);'), 'p/one.c': 'int one(void) { return 1; }', 'p/draft.c': '{' },
      'AC',
    ],
    [
      'a.java',
      { 'a.java': 'public class Sum { public static void main(String[] a) { System.out.println(1 / a.length); } }' },
      'RE',
    ],
  ])('%s is compiled once, and judged the same from the cache: %#', async (solution, files, verdict) => {
    const folder = folderWith({ ...ONE_CASE, ...files });
    const [first, second] = [await judge(folder, solution), await judge(folder, solution)];
    expect([first.outcome.verdict, first.compiles.length > 0]).toEqual([verdict, true]);
    expect(second).toEqual({ compiles: [], outcome: first.outcome });
  });

  test('a change to the source, a header, an installed header or the settings is compiled', async () => {
    const installed = folderWith({ 'lib.h': '#define LIB 1' });
    vi.stubEnv('TILTYARD_READABLE', installed);
    const settings = (flag) =>
      JSON.stringify({
        languages: {
          c: { compile: ['gcc', flag, `-I${installed}`, '-o', '{out}/program', '{files}'], readable: [installed] },
        },
      });
    const source = (number) => printing(`${number} * OWN * LIB * FLAG`, '#include "own.h"\n#include <lib.h>');
    const right = { 'p/main.c': source(1), 'p/own.h': '#define OWN 1', 'tiltyard.yaml': settings('-DFLAG=1') };
    const folder = folderWith({ ...ONE_CASE, ...right });
    for (const change of [
      { 'p/main.c': source(2) },
      { 'p/own.h': '#define OWN 2' },
      { 'tiltyard.yaml': settings('-DFLAG=2') },
    ]) {
      writeFiles(folder, right);
      expect((await judge(folder, 'p')).outcome.verdict).toBe('AC');
      writeFiles(folder, change);
      expect((await judge(folder, 'p')).outcome.verdict).toBe('WA');
    }
    writeFiles(folder, right);
    writeFiles(installed, { 'lib.h': '#define LIB 2' });
    expect((await judge(folder, 'p')).outcome.verdict).toBe('WA');
  });

  test.each([
    ['lib.h', 'tmp'],
    ['lib.h', 'my tmp'],
    ['odd #1 $.h', 'tmp'],
    ['bits/stdc++.h', 'tmp'],
  ])("%s beside a toolchain's own tools is watched too, with TMPDIR in %s", async (header, temporary) => {
    const prefix = folderWith({ [`include/${header}`]: '#define LIB 1', 'bin/.keep': '' }, '/var/tmp');
    writeFileSync(join(prefix, 'bin/mycc'), `#!/bin/sh\nexec g++ -isystem ${prefix}/include "$@"`, { mode: 0o755 });
    const settings = { languages: { c: { compile: [join(prefix, 'bin/mycc'), '-o', '{out}/program', '{files}'] } } };
    const folder = folderWith({
      ...ONE_CASE,
      'a.c': printing('LIB', `#include <${header}>`),
      'tiltyard.yaml': JSON.stringify(settings),
    });
    vi.stubEnv('TILTYARD_READABLE', prefix);
    vi.stubEnv('TMPDIR', join(folderWith({ [`${temporary}/.keep`]: '' }), temporary));
    expect((await judge(folder, 'a.c')).outcome.verdict).toBe('AC');
    expect((await judge(folder, 'a.c')).compiles).toEqual([]);
    writeFiles(prefix, { [`include/${header}`]: '#define LIB 2' });
    expect((await judge(folder, 'a.c')).outcome.verdict).toBe('WA');
  });

  test('what was compiled for one processor is not run on another', async () => {
    const settings = { languages: { c: { compile: ['gcc', '-march=native', '-o', '{out}/program', '{files}'] } } };
    const folder = folderWith({ ...ONE_CASE, 'a.c': printing(1), 'tiltyard.yaml': JSON.stringify(settings) });
    const compiles = [];
    for (const model of ['first', 'first', 'second']) {
      processor.model = model;
      compiles.push((await judge(folder, 'a.c')).compiles.length);
    }
    expect(compiles).toEqual([1, 0, 1]);
  });

  test('its folder may be named by a relative path', async () => {
    const folder = folderWith({ ...ONE_CASE, 'a.c': printing(1) });
    const { report } = await tiltyardJson(folder, ['run', 'cases', 'a.c'], { env: { XDG_CACHE_HOME: '.cache' } });
    expect(report.results).toMatchObject([{ verdict: 'AC', sandbox: { name: 'native', confined: true } }]);
  });

  test('what an unconfined compiler could read is not handed to a confined run', async () => {
    const folder = folderWith(ONE_CASE);
    writeFiles(folder, { 'a.c': printing(`\n#include "${folder}/cases/01.out"\n`) });
    expect((await judge(folder, 'a.c', { unconfined: true })).outcome.verdict).toBe('AC');
    expect((await judge(folder, 'a.c')).outcome.verdict).toBe('CE');
  });

  test('a program that looks for its own source still finds it', async () => {
    const folder = folderWith({ ...ONE_CASE, 'a.c': printing('fopen(__FILE__, "r") != 0') });
    for (const _ of [1, 2]) expect((await judge(folder, 'a.c')).outcome.verdict).toBe('AC');
  });

  test('a solution can neither read nor write it, and a damaged entry is passed over', async () => {
    const attempts = `!opendir("${cache}/programs") && !fopen("${cache}/programs/planted", "w")`;
    const folder = folderWith({ ...ONE_CASE, 'a.c': printing(attempts, '#include <dirent.h>') });
    expect((await judge(folder, 'a.c')).outcome.verdict).toBe('AC');
    for (const name of readdirSync(join(cache, 'programs'))) truncateSync(join(cache, 'programs', name), 5000);
    expect(await judge(folder, 'a.c')).toMatchObject({ compiles: [expect.anything()], outcome: { verdict: 'AC' } });
    expect((await judge(folder, 'a.c', { unconfined: true })).outcome.verdict).toBe('WA');
  });

  test('<bits/stdc++.h> is precompiled once, and changes no verdict', async () => {
    const all = '#include <bits/stdc++.h>\n';
    const main = (value) => `signed main() { std::cout << ${value}; }`;
    const sources = {
      'plain.cpp': [all + main(1), 'AC', true],
      'twice.cpp': [all + all + main(1), 'AC', true],
      'debug.cpp': [`#define _GLIBCXX_DEBUG\n${all}${main('std::vector<int>(1)[5] * 0 + 1')}`, 'RE', true],
      'pragma.cpp': [`#pragma GCC optimize("O3")\n${all}${main(1)}`, 'AC', false],
      'broken.cpp': [`${all}\n${main('missing')}`, 'CE', true],
    };
    const folder = folderWith(ONE_CASE);
    for (const [name, [text, verdict, isOffered]] of Object.entries(sources)) {
      writeFiles(folder, { [name]: text });
      const { compiles, outcome } = await judge(folder, name);
      expect([name, outcome.verdict, compiles[0].includes(cache)]).toEqual([name, verdict, isOffered]);
      // An error is confirmed without the header, and then under the later standard.
      expect(compiles).toHaveLength(verdict === 'CE' ? 3 : 1);
    }
    const [header, ...others] = readdirSync(join(cache, 'headers'));
    expect(others).toEqual([]);
    truncateSync(join(cache, 'headers', header, 'bits/stdc++.h.gch'), 1e6);
    writeFiles(folder, { 'plain.cpp': `${all}${main('2 - 1')}` });
    expect((await judge(folder, 'plain.cpp')).outcome.verdict).toBe('AC');
  });
});
