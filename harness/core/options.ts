import { inspect } from 'node:util';
import { LAYOUTS } from '../grade/intake/layout.ts';
import { InputError } from '../model/errors.ts';
import { REVEAL_LEVELS } from '../model/grade.ts';
import { MAX_MEMORY_MIB, MAX_OUTPUT_MIB, MAX_TIME_SECONDS } from '../model/limits.ts';
import { COMPARISON_MODES, type Comparison } from '../model/problem.ts';

type Range = [least: number, most: number, isWhole?: boolean];

const ANY = Number.POSITIVE_INFINITY;
const RANGES: Record<string, Range> = {
  jobs: [1, 4096, true],
  timeMs: [1, MAX_TIME_SECONDS * 1000],
  memoryMiB: [1, MAX_MEMORY_MIB],
  outputMiB: [0.001, MAX_OUTPUT_MIB],
  tolerance: [0, ANY],
  seed: [-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, true],
  runs: [1, ANY, true],
  seconds: [0.001, ANY],
  shrinkSeconds: [0, ANY],
  huntRuns: [1, 1e9, true],
  huntSeconds: [0, ANY],
  points: [0.001, 1e6],
};
const CHOICES: Record<string, readonly string[]> = {
  sandbox: ['native', 'portable'],
  mode: [...COMPARISON_MODES, 'kattis', 'values'],
  reveal: REVEAL_LEVELS,
  layout: LAYOUTS,
};
const LISTS = ['cases', 'include', 'entries', 'packages'];

function unmetDemand(name: string, value: unknown): string | undefined {
  if (LISTS.includes(name))
    return Array.isArray(value) && value.every((each) => typeof each === 'string') ? undefined : 'a list of strings';
  if (name === 'encoding') return typeof value === 'string' ? undefined : "a label such as 'windows-1252'";
  if (name === 'gitTimes' || name === 'teams' || name === 'hunt')
    return typeof value === 'boolean' ? undefined : 'true or false';
  if (name === 'comparison') return (value as Comparison).mode ? undefined : "an object such as { mode: 'tokens' }";
  if (CHOICES[name]) return CHOICES[name].includes(value as string) ? undefined : `one of ${CHOICES[name].join(', ')}`;
  if (!RANGES[name]) return undefined;
  const [least, most, isWhole] = RANGES[name];
  if (typeof value === 'number' && value >= least && value <= most && (!isWhole || Math.floor(value) === value))
    return undefined;
  return `a ${isWhole ? 'whole ' : ''}number from ${least} ${most === ANY ? 'up' : `to ${most}`}`;
}

/** A value that makes no sense would otherwise hang a call, or become a verdict. */
export function checkOptions(options: object): void {
  for (const [name, value] of Object.entries(options)) {
    const demand = value === undefined || value === null ? undefined : unmetDemand(name, value);
    if (demand) throw new InputError(`${name} cannot be ${inspect(value)}.`, `Give ${demand}.`);
    if (name === 'comparison' && value) checkOptions(value);
  }
}
