import type { Calls, Step } from '../../authoring/values/calls.ts';
import { clip, plural } from '../../model/text.ts';
import { shown } from './mismatch.ts';

const MOST = { methods: 8, args: 10 };

function stepText({ name, args }: Step): string {
  const texts = args.slice(0, MOST.args).map((value) => shown(value, args.length > 2 ? 60 : 100));
  return `${clip(name, 60)}(${[...texts, ...(args.length > MOST.args ? ['…'] : [])].join(', ')})`;
}

/** A case as the code that it stands for, of bounded size. A class's ends with the step numbered `last`. */
export function callText({ isClass, steps }: Calls, last = steps.length - 1): string {
  const [first] = steps;
  if (!isClass) return stepText(first);
  const start = Math.max(1, last + 1 - MOST.methods);
  return [
    `new ${stepText(first)}`,
    ...(start > 1 ? [`  … ${plural(start - 1, 'more call')}`] : []),
    ...steps.slice(start, last + 1).map((step) => `  .${stepText(step)}`),
  ].join('\n');
}

/** With nothing left out, for a reader who has to work the answer out. */
export function wholeCallText({ isClass, steps }: Calls): string {
  const texts = steps.map(({ name, args }) => `${name}(${args.map((value) => shown(value, Infinity)).join(', ')})`);
  return (isClass ? 'new ' : '') + texts.join('\n  .');
}
