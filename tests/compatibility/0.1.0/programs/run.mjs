import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { command, holds, holdsReport, json, RIGHT, savedReport, startCommand, WRONG } from '../support.mjs';

const formats = '--format json --format html --format junit --format markdown';
holdsReport(await json(1, `run sum ${RIGHT} ${WRONG} --shrink --shrink-time 60 --out out ${formats}`));
holdsReport(savedReport('out', 'run'));
const extensions = readdirSync('out').map((name) => name.split('.').at(-1));
for (const extension of ['html', 'xml', 'md']) assert.ok(extensions.includes(extension), extension);

const chosen = '--case sample --case l* --case regression --fail-fast --jobs 1 --sandbox portable --unconfined';
const report = holds('run-chosen', await json(1, `run sum ${WRONG} ${chosen} --out scope --format gradescope`));
assert.equal(report.results[0].sandbox.name, 'portable');
assert.ok(readdirSync('scope').length > 1);

holds('run-tolerance', await json(0, 'run cases loose/near.ts loose/imports.ts --tolerance 0.1 --include lib'));
holds('run-language', await json(0, 'run half loose/half.sh --no-cache'));
for (const [mode, exitCode] of Object.entries({ lines: 1, tokens: 0, exact: 1, float: 0 })) {
  await command(exitCode, `run cases loose/spaced.ts --compare ${mode}`);
}

const verdicts = async (line) => (await json(1, line)).results.map(({ verdict, limits }) => ({ verdict, limits }));
holds('run-limits', [
  await verdicts(
    'run half loose/spaced.ts loose/flood.ts loose/hog.ts --compare lines --output-limit 1 --memory-limit 150',
  ),
  await verdicts('run half loose/slow.ts --time-limit 0.1'),
  await verdicts('run half loose/mistyped.ts --typecheck'),
]);

const watcher = startCommand('run half loose/near.ts --watch');
await watcher.says('Watching');
watcher.kill('SIGINT');
assert.equal(await watcher.ended, 130);

await command(2, 'run absent loose/near.ts');
await command(2, 'run half loose/near.ts --no-such-flag');
writeFileSync('half/checker.ts', "export default () => { throw new Error('on purpose'); };");
assert.equal((await json(3, 'run half loose/near.ts')).results[0].verdict, 'JE');
