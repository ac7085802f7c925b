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
  extensions: string[];
  load(): Promise<Parser>;
  /** Left out with all that they hold, since they can be added or dropped without changing the program. */
  skipped: Set<string>;
  /** Left out themselves, while what they hold counts. */
  silent: Set<string>;
  /** What the author was free to name. */
  names: Set<string>;
  /** Their content does not count. */
  strings: Set<string>;
}

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const COMMENTS = 'Comment LineComment BlockComment';
const PUNCTUATION = '⚠ ( ) [ ] { } ; , . : ExpressionStatement ParenthesizedExpression BinaryExpression';

const scriptGrammar = (dialect: string, extensions: string[]): Grammar => ({
  extensions,
  load: async () => (await import('@lezer/javascript')).parser.configure({ dialect }),
  skipped: setOf(`${COMMENTS} Hashbang ImportDeclaration ExportGroup TypeAnnotation TypeParamList TypeArgList
    TypePredicate InterfaceDeclaration TypeAliasDeclaration AmbientDeclaration Privacy Optional`),
  silent:
    setOf(`${PUNCTUATION} Script Block ExportDeclaration InstantiationExpression PostfixExpression export default let const var
    readonly`),
  names: setOf('VariableName VariableDefinition PropertyName PropertyDefinition PrivatePropertyName Label'),
  strings: setOf('String TemplateString'),
});

const GRAMMARS: Grammar[] = [
  scriptGrammar(
    'ts',
    NODE.extensions.filter((extension) => extension.endsWith('ts')),
  ),
  scriptGrammar('', NODE.extensions),
  {
    extensions: [...C.settings.extensions, ...CPP.settings.extensions, ...C_SETTINGS.headers],
    load: async () => (await import('@lezer/cpp')).parser,
    skipped: setOf(`${COMMENTS} PreprocDirective UsingDeclaration`),
    silent: setOf(`${PUNCTUATION} Program CompoundStatement const static inline`),
    names: setOf('Identifier FieldIdentifier TypeIdentifier NamespaceIdentifier StatementIdentifier'),
    strings: setOf('String RawString ConcatenatedString CharLiteral'),
  },
  {
    extensions: PYTHON.settings.extensions,
    load: async () => (await import('@lezer/python')).parser,
    skipped: setOf(`${COMMENTS} ImportStatement TypeDef`),
    silent: setOf(`${PUNCTUATION} Script Body`),
    names: setOf('VariableName PropertyName'),
    strings: setOf('String FormatString ContinuedString'),
  },
  {
    extensions: JAVA.settings.extensions,
    load: async () => (await import('@lezer/java')).parser,
    skipped: setOf(`${COMMENTS} PackageDeclaration ImportDeclaration Modifiers Throws`),
    silent: setOf(`${PUNCTUATION} Program Block`),
    names: setOf('Identifier Definition TypeName Label'),
    strings: setOf('StringLiteral TextBlock CharacterLiteral'),
  },
];

/** Nothing for a language that has no parser here. */
export function grammarOf(file: string): Grammar | undefined {
  const extension = extensionOf(file);
  return GRAMMARS.find(({ extensions }) => extensions.includes(extension));
}
