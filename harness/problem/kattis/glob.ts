/** The format's globs: `*` within one name, and `{a,b}`. Those with unbalanced braces match only themselves. */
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
