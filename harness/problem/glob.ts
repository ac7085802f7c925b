import type { Requirement } from '../model/example.ts';

/** The globs of requirements: `*` within one name, and `{a,b}`. Those with unbalanced braces match only themselves. */
export function globPattern(glob: string, withChildren = true): RegExp {
  let source = glob
    .replace(/\/$/, '')
    .replace(/[.+?^$()|[\]\\]/g, '\\$&')
    .replace(/\*+/g, '[^/]*');
  for (let before = ''; before !== source; ) {
    before = source;
    source = source.replace(/\{([^{}]*)\}/, (_, choices: string) => `(?:${choices.replaceAll(',', '|')})`);
  }
  return new RegExp(`^${source.replace(/[{}]/g, '\\$&')}${withChildren ? '(/|$)' : '$'}`);
}

export function casesInScope<Case extends { name: string }>({ scope }: Requirement, cases: Case[]): Case[] {
  const pattern = scope === undefined ? /^/ : globPattern(scope);
  return cases.filter(({ name }) => pattern.test(name));
}
