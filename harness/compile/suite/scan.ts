import { type SourceFile, textOf } from '../source.ts';
import { walkSyntax } from '../syntax.ts';

/** What a parser sees in one of the teacher's files. Each number is the offset of a first use. */
export interface Scan {
  /** The names that import statements bind, by module. */
  imported: Map<string, string[]>;
  importsEnd: number;
  /** Variables that the file uses and does not declare. */
  globals: Map<string, number>;
  /** Such as `jest.fn`, and `.toBe` for a matcher. */
  members: Map<string, number>;
  /** The names of variables and properties that it defines. */
  defined: Set<string>;
  /** What it does that cannot work here. */
  obstacles: Map<'environment' | 'computed import' | 'module spy', number>;
}

const HELPER_OBJECTS = ['jest', 'vi', 'vitest', 'expect'];
const ENVIRONMENT = /@(jest|vitest)-environment\s+(?!node\b)\S/;

export async function scan(file: SourceFile, signal?: AbortSignal): Promise<Scan> {
  const [text, { parser }] = [textOf(file), await import('@lezer/javascript')];
  const found: Scan = {
    ...{ imported: new Map(), importsEnd: 0, globals: new Map() },
    ...{ members: new Map(), defined: new Set(), obstacles: new Map() },
  };
  const [variables, namespaces] = [new Set<string>(), new Set<string>()];
  const note = <Key>(uses: Map<Key, number>, key: Key, at: number): unknown => uses.has(key) || uses.set(key, at);
  const textAt = (node?: { from: number; to: number } | null): string => (node ? text.slice(node.from, node.to) : '');
  let names: string[] = [];
  await walkSyntax(
    parser.configure({ dialect: file.key.endsWith('ts') ? 'ts' : '' }),
    text,
    (cursor, around) => {
      const { name, from, to, node } = cursor;
      const parent = around.at(-1);
      if (name === 'VariableDefinition') variables.add(textAt(node));
      if (name === 'VariableDefinition' || name === 'PropertyDefinition') found.defined.add(textAt(node));
      if (name.endsWith('Comment') && ENVIRONMENT.test(textAt(node))) note(found.obstacles, 'environment', from);
      if (name === 'ImportDeclaration') [names, found.importsEnd] = [[], to];
      else if (around.includes('ImportDeclaration')) {
        const isRenamed = node.prevSibling?.name === 'as';
        if (name === 'String')
          found.imported.set(textAt(node).slice(1, -1), [
            ...(found.imported.get(textAt(node).slice(1, -1)) ?? []),
            ...names,
          ]);
        else if (name === 'Star') names.push('*');
        else if (name === 'VariableDefinition' && parent === 'ImportDeclaration' && isRenamed)
          namespaces.add(textAt(node));
        else if (name.startsWith('Variable') && !isRenamed)
          names.push(parent === 'ImportGroup' ? textAt(node) : 'default');
      } else if (name === 'VariableName' && node.prevSibling?.name !== 'typeof')
        note(found.globals, textAt(node), from);
      else if (name === 'PropertyName' && parent === 'MemberExpression') {
        let root = node.parent;
        while (root?.name === 'MemberExpression') root = root.firstChild;
        const owner = node.parent?.firstChild;
        if (owner?.name === 'VariableName' && HELPER_OBJECTS.includes(textAt(owner)))
          note(found.members, textAt(node.parent), from);
        const isMatcher = root?.name === 'CallExpression' && textAt(root.firstChild) === 'expect';
        if (isMatcher && /^to[A-Z]/.test(textAt(node))) note(found.members, `.${textAt(node)}`, from);
      } else if (name === 'CallExpression' || name === 'DynamicImport') {
        const callee = node.firstChild;
        const argument = (name === 'CallExpression' ? node.lastChild?.firstChild : callee?.nextSibling)?.nextSibling;
        const isFixed =
          argument?.name === 'String' || (argument?.name === 'TemplateString' && !argument.getChild('Interpolation'));
        if (callee?.name === 'MemberExpression') {
          if (textAt(callee.lastChild) === 'spyOn' && namespaces.has(textAt(argument)))
            note(found.obstacles, 'module spy', from);
        } else if (['require', 'import'].includes(textAt(callee)) && !isFixed)
          note(found.obstacles, 'computed import', from);
      }
    },
    signal,
  );
  for (const variable of variables) found.globals.delete(variable);
  return found;
}
