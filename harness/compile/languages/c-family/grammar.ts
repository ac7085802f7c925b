import { parser } from '@lezer/cpp';
import { anyWordOf, COMMENTS, type Grammar, PUNCTUATION, setOf } from '../../tokens.ts';

const NON_ASCII_NAME = String.raw`\$|(?!\p{ASCII})\p{ID_Continue}`;
/** C is read by the parser of C++. */
const CPP_ONLY = `catch class co_await co_return co_yield concept consteval constinit decltype delete explicit export final
  friend import module mutable namespace new noexcept operator override private protected public requires template this
  throw try typename using virtual`;

export const CPP_GRAMMAR: Grammar = {
  parser,
  skipped: setOf(`${COMMENTS} PreprocDirective UsingDeclaration AliasDeclaration TypeDefinition NamespaceIdentifier`),
  silent: setOf(
    `${PUNCTUATION} Program CompoundStatement ScopedIdentifier ScopedTypeIdentifier :: const static inline`,
  ),
  names: setOf('Identifier FieldIdentifier TypeIdentifier StatementIdentifier PrimitiveType SizedTypeSpecifier'),
  strings: setOf('String RawString ConcatenatedString CharLiteral'),
  misreadNames: new RegExp(NON_ASCII_NAME, 'gu'),
};

export const C_GRAMMAR: Grammar = {
  ...CPP_GRAMMAR,
  misreadNames: new RegExp(`${NON_ASCII_NAME}|${anyWordOf(CPP_ONLY)}`, 'gu'),
};
