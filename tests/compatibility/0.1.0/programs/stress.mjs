import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { holds, holdsReport, json, RIGHT, read, savedReport, WRONG } from '../support.mjs';

rmSync('testcases/sum/regression', { recursive: true });
const report = await json(1, `stress sum ${WRONG} --seed 1 --shrink-time 60 --save --out out`);
holdsReport(report);
holdsReport(savedReport('out', 'stress'));
assert.equal(read(report.saved), '1 51\n');

const loose = `--against ${RIGHT} --generator loose/generator.js --validator problems/sum/validator.ts`;
holds('stress-loose', await json(1, `stress ${WRONG} ${loose} --seed 2 --shrink-time 60`));

const judging = '--time-limit 9 --memory-limit 400 --output-limit 2 --compare float --tolerance 1 --include lib';
const machine = '--typecheck --jobs 1 --sandbox portable --unconfined';
const passed = await json(0, `stress sum ${WRONG} --fresh --runs 2 --time 60 --seed 4 ${judging} ${machine}`);
assert.equal(holds('stress-passed', passed).runs, 2);
