import type { TokenizerExtension, Tokens } from 'marked';

const DISPLAYED = /^\$\$((?:\\.|[^\\$]){1,5000}?)\$\$|^\\\[(.{1,5000}?)\\\]/s;
/** As in Pandoc, dollars hug their maths and no digit follows, which leaves prices alone. Plain TeX may have spaces. */
const INLINE =
  /^\$(?!\s)((?:\\.|[^\\$`]){1,1000})(?<!\s)\$(?!\d)|^\$ (?=[^$]{0,1000}[\\^_])([^$`]{1,1000}) \$(?!\d)|^\\\((.{1,1000}?)\\\)/s;

/** On a formula's last line `%` is no comment, since TeX would then never see the formula's end. */
const withPercentSigns = (tex: string): string =>
  tex.replace(/\\.|%/gs, (sign, at) => (sign === '%' && !tex.includes('\n', at) ? '\\%' : sign));

function mathIn(source: string, pattern: RegExp): Tokens.Generic | undefined {
  const [raw, ...texts] = pattern.exec(source) ?? [];
  if (!raw) return undefined;
  return { type: 'math', raw, tex: withPercentSigns(texts.join('')), isDisplayed: pattern === DISPLAYED };
}

/** The formula that the text starts with. */
export const leadingMath = (source: string): Tokens.Generic | undefined =>
  mathIn(source, DISPLAYED) ?? mathIn(source, INLINE);

export const MATHS: TokenizerExtension[] = [
  // A line of a formula may look like the start of a list or a heading.
  { name: 'math', level: 'block', tokenizer: (source) => mathIn(source, DISPLAYED) },
  { name: 'math', level: 'inline', start: (source) => /\$|\\[([]|<!--/.exec(source)?.index, tokenizer: leadingMath },
];
