import { COMMENTS, type Grammar, PUNCTUATION, setOf } from '../../tokens.ts';
import { scriptParserFor } from './parser.ts';

const NODES: Omit<Grammar, 'parser'> = {
  skipped: setOf(`${COMMENTS} Hashbang ImportDeclaration ExportGroup TypeAnnotation TypeParamList TypeArgList
    TypePredicate InterfaceDeclaration TypeAliasDeclaration AmbientDeclaration Privacy Optional`),
  silent: setOf(`${PUNCTUATION} Script Block ExportDeclaration InstantiationExpression PostfixExpression export default
    let const var readonly`),
  names: setOf(
    'VariableName VariableDefinition PropertyName PropertyDefinition PrivatePropertyName PrivatePropertyDefinition Label',
  ),
  strings: setOf('String TemplateString'),
  // TypeScript's `x!` and `x as T`.
  endOfSkipped(cursor, parent) {
    const { name, to } = cursor;
    if (name === 'LogicOp' && parent === 'PostfixExpression') return to;
    return (name === 'as' || name === 'satisfies') && parent === 'BinaryExpression'
      ? cursor.node.parent?.to
      : undefined;
  },
};

export async function grammarFor(key: string): Promise<Grammar> {
  return { ...NODES, parser: await scriptParserFor(key) };
}
