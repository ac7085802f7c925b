import { parser } from '@lezer/python';
import { COMMENTS, type Grammar, PUNCTUATION, setOf } from '../../tokens.ts';

export const GRAMMAR: Grammar = {
  parser,
  skipped: setOf(`${COMMENTS} ImportStatement TypeDef`),
  silent: setOf(`${PUNCTUATION} Script Body`),
  names: setOf('VariableName PropertyName'),
  strings: setOf('String FormatString ContinuedString'),
};
