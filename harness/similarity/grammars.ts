// What each parser's nodes mean for a comparison. The names are those of Lezer's grammars.
import type { Parser } from '@lezer/common';
import { C } from '../compile/languages/c.ts';
import { C_SETTINGS } from '../compile/languages/c-family.ts';
import { CPP } from '../compile/languages/cpp.ts';
import { JAVA } from '../compile/languages/java.ts';
import { NODE } from '../compile/languages/node/node.ts';
import { PYTHON } from '../compile/languages/python.ts';
import { extensionOf } from '../compile/source.ts';

export interface Grammar {
  /** Only submissions of one family can match. */
  family: string;
  extensions: string[];
  load(): Promise<Parser>;
  /** Left out with all that they hold, since they can be added or dropped without changing the program. */
  skipped: Set<string>;
  /** Left out themselves, while what they hold counts. */
  silent: Set<string>;
  /** Names and simple types, which all count as the same. */
  names: Set<string>;
  /** Their content does not count. */
  strings: Set<string>;
  /** What the language allows in a name, and its parser here would stumble over. */
  misreadNames?: RegExp;
}

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const COMMENTS = 'Comment LineComment BlockComment';
/** An operator says all that its expression would. */
const PUNCTUATION = '⚠ ( ) [ ] { } ; , . : ExpressionStatement ParenthesizedExpression BinaryExpression';

const scriptGrammar = (dialect: string, extensions: string[]): Grammar => ({
  family: 'JavaScript',
  extensions,
  load: async () => (await import('@lezer/javascript')).parser.configure({ dialect }),
  skipped: setOf(`${COMMENTS} Hashbang ImportDeclaration ExportGroup TypeAnnotation TypeParamList TypeArgList
    TypePredicate InterfaceDeclaration TypeAliasDeclaration AmbientDeclaration Privacy Optional`),
  silent:
    setOf(`${PUNCTUATION} Script Block ExportDeclaration InstantiationExpression PostfixExpression export default let const var
    readonly`),
  names: setOf(
    'VariableName VariableDefinition PropertyName PropertyDefinition PrivatePropertyName PrivatePropertyDefinition Label',
  ),
  strings: setOf('String TemplateString'),
});

const anyOf = (words: string): string => String.raw`\b(?:${[...setOf(words)].join('|')})\b`;

const NON_ASCII_NAME = String.raw`\$|(?!\p{ASCII})\p{ID_Continue}`;
/** C is read by the parser of C++. */
const CPP_ONLY = `catch class co_await co_return co_yield concept consteval constinit decltype delete explicit export final
  friend import module mutable namespace new noexcept operator override private protected public requires template this
  throw try typename using virtual`;
/** Java reserves these only in module-info.java. */
const MODULE_WORDS = 'exports opens provides requires to transitive uses with';

const cGrammar = (extensions: string[], misreadNames: RegExp): Grammar => ({
  family: 'C',
  extensions,
  load: async () => (await import('@lezer/cpp')).parser,
  skipped: setOf(`${COMMENTS} PreprocDirective UsingDeclaration AliasDeclaration TypeDefinition NamespaceIdentifier`),
  silent: setOf(
    `${PUNCTUATION} Program CompoundStatement ScopedIdentifier ScopedTypeIdentifier :: const static inline`,
  ),
  names: setOf('Identifier FieldIdentifier TypeIdentifier StatementIdentifier PrimitiveType SizedTypeSpecifier'),
  strings: setOf('String RawString ConcatenatedString CharLiteral'),
  misreadNames,
});

const GRAMMARS: Grammar[] = [
  scriptGrammar(
    'ts',
    NODE.extensions.filter((extension) => extension.endsWith('ts')),
  ),
  scriptGrammar('', NODE.extensions),
  cGrammar(C.settings.extensions, new RegExp(`${NON_ASCII_NAME}|${anyOf(CPP_ONLY)}`, 'gu')),
  cGrammar([...CPP.settings.extensions, ...C_SETTINGS.headers], new RegExp(NON_ASCII_NAME, 'gu')),
  {
    family: 'Python',
    extensions: PYTHON.settings.extensions,
    load: async () => (await import('@lezer/python')).parser,
    skipped: setOf(`${COMMENTS} ImportStatement TypeDef`),
    silent: setOf(`${PUNCTUATION} Script Body`),
    names: setOf('VariableName PropertyName'),
    strings: setOf('String FormatString ContinuedString'),
  },
  {
    family: 'Java',
    extensions: JAVA.settings.extensions,
    load: async () => (await import('@lezer/java')).parser,
    skipped: setOf(`${COMMENTS} PackageDeclaration ImportDeclaration Modifiers Throws`),
    silent: setOf(`${PUNCTUATION} Program Block`),
    names: setOf('Identifier Definition TypeName PrimitiveType Label'),
    strings: setOf('StringLiteral TextBlock CharacterLiteral'),
    misreadNames: new RegExp(anyOf(MODULE_WORDS), 'g'),
  },
];

/** Nothing for a language that has no parser here. */
export function grammarOf(file: string): Grammar | undefined {
  const extension = extensionOf(file);
  return GRAMMARS.find(({ extensions }) => extensions.includes(extension));
}
