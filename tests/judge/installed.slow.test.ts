// A stored result ends when what is installed for its toolchain changes.
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { c, classOf, py, SUM_CASES } from '../support/class.ts';
import { folderWith, tiltyardJson, writeFiles } from '../support/cli.ts';
import { HAS_NATIVE } from '../support/native.ts';
import { has, pathOf } from '../support/tools.ts';

const USES_LIBRARY = c('a + b + ZERO', '#include <course/zero.h>');

/** A compiler on PATH with a folder of headers of its own, as under /usr/local. */
function installed(compiler) {
  const prefix = folderWith({ 'include/course/other.h': '', 'bin/.keep': '' }, '/var/tmp');
  const script = `#!/bin/sh\nexec ${pathOf(compiler)} -isystem ${prefix}/include "$@"`;
  writeFileSync(join(prefix, 'bin/gcc'), script, { mode: 0o755 });
  const env = { PATH: join(prefix, 'bin') + delimiter + process.env.PATH, XDG_CACHE_HOME: folderWith() };
  return { env, prefix, install: (zero) => writeFiles(prefix, { 'include/course/zero.h': `#define ZERO ${zero}` }) };
}

function grading(folder, env) {
  return async (...flags) => {
    const { report } = await tiltyardJson(folder, ['grade', './sum', 'class', '--time-limit', '20', ...flags], { env });
    return [report.results[0].verdict, report.runs.cached];
  };
}

describe.runIf(HAS_NATIVE && has('gcc'))('a header', () => {
  test.each(['gcc', 'clang'].filter((name) => has(name)))(
    'that is installed or edited is seen, with %s',
    async (compiler) => {
      const { env, install } = installed(compiler);
      const grade = grading(classOf({ s1: { 'a.c': USES_LIBRARY } }), env);
      expect(await grade()).toEqual(['CE', 0]);
      install(0);
      expect([await grade(), await grade()]).toEqual([
        ['AC', 0],
        ['AC', 2],
      ]);
      install(1);
      expect(await grade()).toEqual(['WA', 0]);
    },
  );

  test("that breaks the toolchain after its self-test is no student's compile error", async () => {
    const { env, prefix } = installed('gcc');
    const grade = grading(classOf({ s1: { 'a.c': c() } }), env);
    expect(await grade('--unconfined')).toEqual(['AC', 0]);
    writeFiles(prefix, { 'include/stdio.h': '#error half installed' });
    expect(await grade('--unconfined')).toEqual(['JE', 0]);
  });

  test('that breaks is seen by verify --cache', async () => {
    const { env, install } = installed('gcc');
    const folder = folderWith({
      ...{ 'problems/p/problem.yaml': 'limits: { time: 20 }', 'solutions/p/accepted/a.c': USES_LIBRARY },
      ...{ 'testcases/p/1.in': SUM_CASES['sum/sample/1.in'], 'testcases/p/1.out': SUM_CASES['sum/sample/1.out'] },
    });
    const verdicts = [];
    for (const zero of ['0', '(']) {
      install(zero);
      verdicts.push((await tiltyardJson(folder, ['verify', '--cache'], { env })).report.results[0].verdict);
    }
    expect(verdicts).toEqual(['AC', 'CE']);
  });
});

test.runIf(has('python3'))('a Python package that is installed is seen', async () => {
  const home = folderWith({}, '/var/tmp');
  const asked = 'import sys; print(sys._base_executable)';
  const python = execaSync('python3', ['-c', asked]).stdout;
  writeFiles(home, { 'lib/other.py': '', 'bin/.keep': '' });
  const wrapper = join(home, 'bin/python3');
  const script = `#!/bin/sh\ncase "$*" in *_base_executable*) echo ${wrapper}; exit;; esac\nPYTHONPATH=${home}/lib exec ${python} "$@"`;
  writeFileSync(wrapper, script, { mode: 0o755 });
  const env = { PATH: join(home, 'bin') + delimiter + process.env.PATH };
  const grade = grading(classOf({ s1: { 'a.py': py('a + b', 'import course') } }), env);
  expect(await grade('--unconfined')).toEqual(['RE', 0]);
  writeFiles(home, { 'lib/course/__init__.py': '' });
  expect(await grade('--unconfined')).toEqual(['AC', 0]);
});

test.runIf(HAS_NATIVE)('an edit is seen in the installation of a compiler that lists nothing', async () => {
  const prefix = folderWith({ 'lib/zero': '0', 'bin/.keep': '' }, '/var/tmp');
  writeFileSync(join(prefix, 'bin/joinc'), `#!/bin/sh\necho "Z=$(cat ${prefix}/lib/zero)" | cat - "$1" > "$2"`, {
    mode: 0o755,
  });
  const language = { extensions: ['.j'], compile: ['joinc', '{entry}', '{out}/a'], run: ['sh', '{out}/a'] };
  const folder = classOf({ s1: { 'a.j': 'read a b; echo $((a + b + Z))' } });
  writeFiles(folder, { 'tiltyard.yaml': JSON.stringify({ languages: { j: language } }) });
  const grade = grading(folder, { PATH: join(prefix, 'bin') + delimiter + process.env.PATH });
  expect([await grade(), await grade()]).toEqual([
    ['AC', 0],
    ['AC', 2],
  ]);
  writeFiles(prefix, { 'lib/zero': '1' });
  expect(await grade()).toEqual(['WA', 0]);
});
