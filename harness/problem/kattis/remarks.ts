// What a package asks for and does not get: refused if a verdict would depend on it, and otherwise named.
import { join } from 'node:path';
import { TOOL_LIMITS } from '../../model/limits.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { statOf } from '../../system/files.ts';
import { CONFIG_NAME } from '../workspace.ts';
import { casesUnder, type DataFolder } from './data-tree.ts';
import { unsupported } from './files.ts';
import type { PackageMetadata } from './metadata.ts';

const UNUSED_ENTRIES = {
  static_validator: 'no group asks for it',
  graders: 'no group asks for it',
  output_visualizer: 'tiltyard draws no pictures',
  'domjudge-problem.ini': phrase`if it sets a time limit, give that with ${theOption('timeMs')}`,
  '.timelimit': phrase`give its value with ${theOption('timeMs')} if you want it`,
};

const GUARANTEES = {
  compilation_time: TOOL_LIMITS.timeMs / 1000,
  compilation_memory: TOOL_LIMITS.memoryMiB,
  validation_time: TOOL_LIMITS.timeMs / 1000,
  validation_memory: TOOL_LIMITS.memoryMiB,
  validation_output: TOOL_LIMITS.outputMiB,
};

export function refuseUnsupportedTypes(folder: string, { traits }: PackageMetadata): void {
  if (traits.has('submit-answer')) throw unsupported(join(folder, CONFIG_NAME), 'submit-answer problems');
}

export function remarksOn(folder: string, { raw, traits }: PackageMetadata, tree: DataFolder): string[] {
  const unused = Object.entries(UNUSED_ENTRIES).filter(([name]) => statOf(join(folder, name)));
  const unmet = Object.entries(GUARANTEES).filter(([key, most]) => Number(raw.limits?.[key]) > most);
  const hasFullFeedback = casesUnder(tree).some(({ name, settings: { full_feedback: isFull } }) =>
    name.startsWith('sample/') ? isFull === false : isFull,
  );
  return [
    ...unused.map(([name, reason]) => `${name} is not used: ${reason}.`),
    ...unmet.map(([key, most]) => `limits.${key} is not met: tiltyard allows ${most}.`),
    ...(raw.limits?.validation_passes && !traits.has('multi-pass')
      ? ['limits.validation_passes is not used: the type is not multi-pass.']
      : []),
    ...(hasFullFeedback
      ? [`full_feedback is not used: ${theOption('reveal')} decides what students see of hidden cases.`]
      : []),
  ];
}
