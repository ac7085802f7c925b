import type { Job } from '../../../sandbox/execute.ts';
import { packageFile } from '../../../system/installation.ts';
import { type Addition, additionsAfter, tooOld } from '../../newer-names.ts';
import type { Lack } from '../../program.ts';

const PROBE = packageFile('dist', 'runtime', 'newer-probe.cjs');
const PRESENT = process.versions.node.replace(/\..*/, '');
const UNDEFINED = /\b(\w{1,99}) is not defined/g;
const NO_MODULE = /No such built-in module: node:([\w/]+)/g;
const NO_EXPORT = /The requested module '(?:node:)?([\w/]+)' does not provide an export named '(\w+)'/g;
const UNCALLABLE = /\b(\w{1,99})\)? is not a (?:function|constructor)/g;
const MODIFIER = /Invalid regular expression: .{0,999}?\(\?(?:[ims]{1,3}(?:-[ims]{1,3})?|-[ims]{1,3}):/;

const labelOf = ({ owner, name }: Addition): string =>
  owner === 'globalThis' ? name : owner === 'node:' ? owner + name : `${owner}.${name}`;

function probing(job: Job, suspects: Addition[]): Job {
  const { args, env, readable } = job.command;
  const command = {
    ...job.command,
    args: [`--require=${PROBE}`, ...args],
    env: { ...env, TILTYARD_PROBE: JSON.stringify(suspects) },
    readable: [...readable, PROBE],
  };
  return { ...job, command };
}

/**
 * Whether an error's text shows that the program needs a newer Node. "x.union is not a function" does not say whether
 * x is a Set. Then the answer has a `probe`, and the text of a run with that settles it.
 */
export function newerNodeFor(text: string, isUsed = (_name: string): boolean => true): Lack | undefined {
  if (Number(PRESENT) < 24 && MODIFIER.test(text))
    return tooOld('flags inside a regular expression', 'Node', 24, PRESENT);
  const named = (sign: RegExp): string[] => Array.from(text.matchAll(sign), (match) => match.slice(1).join('.'));
  const missing = [...named(UNDEFINED), ...[...named(NO_MODULE), ...named(NO_EXPORT)].map((name) => `node:${name}`)];
  const uncallable = named(UNCALLABLE);
  if (missing.length + uncallable.length === 0) return undefined;
  const additions = additionsAfter('node', PRESENT).filter(
    (each) => isUsed(each.name) && !text.includes(`It brings its own ${labelOf(each)}.`),
  );
  const suspects = additions.filter(({ owner, name }) => owner !== 'node:' && uncallable.includes(name));
  const certain =
    additions.find((each) => missing.includes(labelOf(each))) ??
    suspects.find((each) => text.includes(` ${labelOf(each)} is not a `));
  const found = certain ?? suspects[0];
  if (!found) return undefined;
  const lack = tooOld(labelOf(found), 'Node', found.version, PRESENT);
  return certain ? lack : { ...lack, probe: (job) => probing(job, suspects) };
}
