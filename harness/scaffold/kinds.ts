import { packageFile } from '../system/installation.ts';

/** By the workspace's folder that each is copied into. */
export type Originals = Partial<Record<'problems' | 'testcases' | 'solutions', string>>;

const example = (id: string): Originals => ({
  problems: packageFile('examples', 'problems', id),
  testcases: packageFile('examples', 'testcases', id),
  solutions: packageFile('examples', 'solutions', id),
});

/** The small working problem that `new` starts each kind from. */
export const KINDS = {
  stdin: { problems: packageFile('templates', 'problem'), solutions: packageFile('templates', 'solutions') },
  function: example('two-sum'),
  class: example('min-stack'),
  driver: example('reverse-list'),
  tests: example('account'),
} satisfies Record<string, Originals>;

export type ScaffoldKind = keyof typeof KINDS;
