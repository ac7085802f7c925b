import { parser } from '@lezer/java';
import { anyWordOf, COMMENTS, type Grammar, PUNCTUATION, setOf } from '../../tokens.ts';

/** Java reserves these only in module-info.java. */
const MODULE_WORDS = 'exports opens provides requires to transitive uses with';

export const GRAMMAR: Grammar = {
  parser,
  skipped: setOf(`${COMMENTS} PackageDeclaration ImportDeclaration Modifiers Throws`),
  silent: setOf(`${PUNCTUATION} Program Block`),
  names: setOf('Identifier Definition TypeName PrimitiveType Label'),
  strings: setOf('StringLiteral TextBlock CharacterLiteral'),
  misreadNames: new RegExp(anyWordOf(MODULE_WORDS), 'g'),
};
