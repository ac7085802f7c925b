import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { PLATFORMS } from '../harness/grade/platforms/table.ts';
import { ROOT } from './support/cli.ts';
import { filesUnder } from './support/workspace.ts';

const FOLDER = 'grade/platforms/';
const SEAM = [`${FOLDER}platform.ts`, `${FOLDER}table.ts`];
/** `--format gradescope` is a format of report, as JUnit's is, and has nothing to do with a class's download. */
const MAY_NAME_THE_REPORT_FORMAT = /^(cli|library)\/|^report\/(gradescope|formats)\.ts$/;

const sources = Object.entries(filesUnder(join(ROOT, 'harness'))).filter(([file]) => file.endsWith('.ts'));

/** The id of the platform whose file or folder this is. */
const ownerOf = (file) =>
  file.startsWith(FOLDER) && !SEAM.includes(file) ? file.slice(FOLDER.length).replace(/\/.*|\.ts$/, '') : undefined;

/** With a space on each side of each, so that isMoodle names a platform and daysLate does not name Slate. */
const wordsOf = (text) => ` ${text.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z\d]+/g, ' ').toLowerCase()} `;

/** An import names it too, since a platform's file is called by its id. */
function strayMentions(files) {
  return files.flatMap(([file, text]) => {
    const words = wordsOf(`${file} ${text}`);
    return PLATFORMS.filter(({ id, name }) => {
      const isAllowed =
        ownerOf(file) === id ||
        file === `${FOLDER}table.ts` ||
        (id === 'gradescope' && MAY_NAME_THE_REPORT_FORMAT.test(file) && !text.includes(`platforms/${id}`));
      return !isAllowed && [id, name].some((word) => words.includes(wordsOf(word)));
    }).map(({ id }) => `${file} names ${id}`);
  });
}

test('each platform is one file or folder, called by its id, and is in the table', () => {
  const owners = new Set(sources.flatMap(([file]) => ownerOf(file) ?? []));
  expect([...owners].sort()).toEqual(PLATFORMS.map(({ id }) => id).sort());
});

test('no other file names a platform', () => {
  expect(strayMentions(sources)).toEqual([]);
});

test.each([
  ['grade/roster/teams.ts', "if (roster.platform === 'moodle') return;", 'moodle'],
  ['report/class-files.ts', "import { labels } from '../grade/platforms/canvas/labels.ts';", 'canvas'],
  ['grade/platforms/blackboard.ts', 'const isBrightspace = true;', 'brightspace'],
  ['cli/main.ts', "import { gradescope } from '../grade/platforms/gradescope.ts';", 'gradescope'],
])('%s would be caught with: %s', (file, text, id) => {
  expect(strayMentions([[file, text]])).toEqual([`${file} names ${id}`]);
});

test('run starts without the platforms', async () => {
  const { metafile } = await build({
    entryPoints: ['harness/cli/commands/run.ts', 'harness/cli/commands/grade.ts'],
    absWorkingDir: ROOT,
    outdir: 'unwritten',
    bundle: true,
    platform: 'node',
    format: 'esm',
    packages: 'external',
    write: false,
    metafile: true,
  });
  function loadedBy(command) {
    const files = new Set([`harness/cli/commands/${command}.ts`]);
    for (const file of files)
      for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
        if (kind === 'import-statement') files.add(path);
    return [...files];
  }
  expect(loadedBy('grade')).toContain(`harness/${FOLDER}table.ts`);
  expect(loadedBy('run').filter((file) => file.includes(FOLDER))).toEqual([]);
});

test('one file loads the library of dates, and one decodes text', () => {
  const filesWith = (pattern) =>
    sources.flatMap(([file, text]) => (!file.startsWith('runtime/') && pattern.test(text) ? file : []));
  expect(filesWith(/^import (?!type ).*'luxon'|\('luxon'\)/m)).toEqual(['grade/time/luxon.ts']);
  expect(filesWith(/\bTextDecoder\b|\blegacyHookDecode\b/)).toEqual(['system/encoding.ts']);
});
