import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../support/cli.ts';
import { has } from '../support/tools.ts';
import { readYaml } from './support.ts';

function testWith(linter, name, body) {
  const lint = (args, options) => execa(linter, args, { cwd: ROOT, reject: false, all: true, ...options });
  test.runIf(has(linter))(name, () => body(lint));
}

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const CLEAN = { all: '', exitCode: 0 };

testWith('actionlint', 'the workflow, the action that it uses and the documented example are valid', async (lint) => {
  const repository = (action) =>
    folderWith({
      '.git/HEAD': '',
      'action.yml': action,
      '.github/workflows/ci.yml': read('.github/workflows/ci.yml'),
      '.github/workflows/docs.yml': /```yaml\n(.*?)```/s.exec(read('docs/maintainer.md'))[1].replace(/OWNER\S+/, './'),
    });
  expect(await lint([], { cwd: repository(read('action.yml')) })).toMatchObject(CLEAN);
  // actionlint reads an action only through a workflow that uses it; this shows that it did.
  const { all } = await lint([], { cwd: repository(read('action.yml').replace('  args:', '  other:')) });
  expect(all).toContain('input "args" is not defined');
});

testWith('shellcheck', "the action's scripts and the Gradescope scripts are clean", async (lint) => {
  for (const { run } of readYaml('action.yml').runs.steps) {
    expect(await lint(['--shell=bash', '-'], { input: `set -eo pipefail\n${run}` })).toMatchObject(CLEAN);
  }
  expect(await lint(['examples/gradescope/setup.sh', 'examples/gradescope/run_autograder'])).toMatchObject(CLEAN);
});
