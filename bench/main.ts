import { cpus } from 'node:os';
import { manyCases, oneCase } from './cases.ts';
import { catching } from './catching.ts';
import { confinement } from './confinement.ts';
import { regrade, scale } from './grading.ts';
import { harden, hardening } from './harden.ts';
import { large } from './large.ts';
import { similarity } from './similarity.ts';
import { sizes } from './sizes.ts';
import { stress } from './stress.ts';
import { CORES, type Figure } from './support.ts';
import { testFileRun } from './test-file.ts';

const USUAL: Record<string, () => Promise<Figure[]>> = {
  'many-cases': manyCases,
  'one-case': oneCase,
  'test-file': testFileRun,
  large,
  scale,
  stress,
  harden,
  regrade,
  similarity,
  confinement,
};
/** These take minutes, so they run only when named. */
const ALL: typeof USUAL = { ...USUAL, catching, hardening, sizes };

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL);
console.log(
  `Node ${process.versions.node}, ${process.platform} ${process.arch}, ${CORES} cores of ${cpus()[0]?.model}`,
);
for (const name of names) {
  const benchmark = ALL[name];
  if (!benchmark) throw new Error(`There is no benchmark "${name}". Choose from ${Object.keys(ALL).join(', ')}.`);
  for (const { what, measured, target, isMet } of await benchmark()) {
    console.log(`${isMet ? '✓' : '✗'} ${what}: ${measured}. Target: ${target}.`);
    if (!isMet) process.exitCode = 1;
  }
}
