import { additionsAfter, type FailedBuild, tooOld } from '../../newer-names.ts';
import type { Lack } from '../../program.ts';
import { codeOf, textOf } from '../../source.ts';

interface Syntax {
  feature: string;
  version: number;
  /** What an older javac says, and then the line that it quotes. */
  error: RegExp;
  /** What the source has to hold as well. */
  inCode?: RegExp;
}

const SIMPLE_MAIN = /(?<!static\s+)\bvoid\s+main\s*\(|\bvoid\s+main\s*\(\s*\)/;

/** No parser that runs here knows the newer syntax. */
const SYNTAX: Syntax[] = [
  { feature: 'a record', version: 17, error: /expected\n[\w\s]*\brecord \w+\(/ },
  { feature: 'a text block', version: 17, error: /unclosed string literal\n.*"""/ },
  { feature: 'a newer switch', version: 17, error: /^: expected\n.*\bcase .*->/ },
  {
    feature: 'a pattern in a switch',
    version: 21,
    error: /patterns? in switch|null in switch|^: or -> expected\n.* when /,
  },
  { feature: 'a record pattern', version: 21, error: /\n.*\b(instanceof|case) [\w.<>?, ]+\( *[\w.<>[\]]+[ (]+\w/ },
  { feature: 'an unnamed variable', version: 25, error: /'_' is a keyword|unnamed variables/ },
  { feature: 'a module import', version: 25, error: /\n\s*import module \w/ },
  { feature: 'code before super()', version: 25, error: /call to (super|this) must be first|flexible constructors/ },
  {
    feature: 'a file with no class',
    version: 25,
    error: /^class, interface,|unnamed classes|implicitly declared/,
    inCode: /^void\s+main\s*\(|\bvoid\s+main\s*\(\s*\)/m,
  },
  {
    feature: 'a simpler main method',
    version: 25,
    error: /^Main method (not found|is not static)/,
    inCode: SIMPLE_MAIN,
  },
];

const MISSING = /symbol: +(?:method|variable|class) (\w+).*\n *location: (?:variable \w+ of type|\w+) (?:\w+\.)*(\w+)/;

/** What javac or the program failed for, if that is the age of this Java. The first error decides. */
export function newerJavaFor(text: string, { toolchain, stage }: Omit<FailedBuild, 'locate'>): Lack | undefined {
  const present = Number(/^javac (\d+)/.exec(toolchain.version)?.[1]);
  const error = text
    .replaceAll('\r', '')
    .split(/^(?:.*: error|Error): /m)[1]
    ?.slice(0, 2000);
  if (!error || !present) return undefined;
  const code = codeOf({ name: '', files: stage.files }).map(textOf).join('\n');
  const syntax = SYNTAX.find(
    (each) => each.version > present && each.error.test(error) && (each.inCode?.test(code) ?? true),
  );
  if (syntax) return tooOld(syntax.feature, 'Java', syntax.version, present);

  const [, symbol, place = ''] = MISSING.exec(error) ?? [];
  if (!symbol) return undefined;
  const isOwn = new RegExp(`\\b(class|interface|record|enum) ${place}\\b`).test(code);
  const found = additionsAfter('java', String(present)).find(
    ({ owner, name }) => name === symbol && (owner === 'java' || (owner === place && !isOwn)),
  );
  return found && tooOld(found.owner === 'java' ? symbol : `${place}.${symbol}`, 'Java', found.version, present);
}
