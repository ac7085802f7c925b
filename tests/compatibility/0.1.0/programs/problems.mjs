import assert from 'node:assert/strict';
import { appendFileSync, rmSync } from 'node:fs';
import { command, holds, holdsReport, json, read } from '../support.mjs';

holdsReport(await json(0, 'verify'));
const judging = '--time-limit 9 --memory-limit 400 --output-limit 2 --fail-fast --out out --format junit';
const MACHINE = '--jobs 2 --sandbox portable --unconfined';
holds('verify-package', await json(0, `verify packages/double ${judging} ${MACHINE}`));
await command(0, 'verify half --compare float --tolerance 0.2 --typecheck');
holds('list', await json(0, 'list'));
holds('show', await json(0, 'show sum'));
holds('show-package', await json(0, 'show packages/double'));

holds('generate-current', await json(0, 'generate sum --check'));
const large = read('testcases/sum/large/01.in');
rmSync('testcases/sum/large', { recursive: true });
holds('generate-missing', await json(2, 'generate sum --check'));
holds('generate', await json(0, `generate sum ${MACHINE}`));
assert.equal(read('testcases/sum/large/01.in'), large);

holds('export', await json(0, `export sum --out exported ${MACHINE}`));
appendFileSync('solutions/split/accepted/other.js', 'process.exit(1);');
await command(1, 'verify split');

holds('init', await json(0, 'init course'));
holds('new', await json(0, `new first ${MACHINE}`, { cwd: 'course' }));
holds('new-from', await json(0, 'new second --from sum'));

holds('doctor', await json(0, 'doctor --sandbox portable'));
assert.match(await command(0, '--version'), /^\d+\.\d+\.\d+/);
for (const line of ['--help', 'run -h', 'completion']) assert.match(await command(0, line), /tiltyard/);
