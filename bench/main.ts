import { cpus } from 'node:os';
import { manyCases, oneCase } from './cases.ts';
import { catching } from './catching.ts';
import { compiledCases, editedCpp, javaClass } from './compiled.ts';
import { confinement } from './confinement.ts';
import { courses, looping } from './courses.ts';
import { endurance } from './endurance.ts';
import { regrade, scale } from './grading.ts';
import { harden, hardening } from './harden.ts';
import { compiledStress, javaStress, pythonStress } from './hunts.ts';
import { large } from './large.ts';
import { mutants } from './mutants.ts';
import { serverRush } from './rush.ts';
import { serverIdle, serverStored } from './server.ts';
import { similarity } from './similarity.ts';
import { sizes } from './sizes.ts';
import { stress } from './stress.ts';
import { CORES, type Figure, KNIGHT_SOLUTION, tiltyard } from './support.ts';
import { verifyCached } from './verify.ts';
import { WIDE } from './wide/wide.ts';

const USUAL: Record<string, () => Promise<Figure[]>> = {
  'many-cases': manyCases,
  'one-case': oneCase,
  'c-cases': compiledCases,
  'c-stress': compiledStress,
  'python-stress': pythonStress,
  'java-stress': javaStress,
  'java-class': javaClass,
  'cpp-edit': editedCpp,
  courses,
  looping,
  large,
  scale,
  stress,
  harden,
  mutants,
  regrade,
  'verify-cache': verifyCached,
  similarity,
  confinement,
  'server-idle': serverIdle,
  'server-stored': serverStored,
};
/** These take minutes, so they run only when named. */
const ALL: typeof USUAL = { ...USUAL, catching, endurance, hardening, sizes, 'server-rush': serverRush, ...WIDE };

// The first command builds the launcher, which is no part of any figure.
await tiltyard(['run', 'knight-moves', KNIGHT_SOLUTION]);

const named = process.argv.slice(2).flatMap((name) => (name === 'wide' ? Object.keys(WIDE) : name));
const names = named.length > 0 ? named : Object.keys(USUAL);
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
