import type { SyntaxNode } from '@lezer/common';
import { type SourceFile, textOf } from '../../compile/source.ts';
import { walkSyntax } from '../../compile/syntax.ts';

/** Calls whose first argument names a module. */
const LOADERS = /^(require|import|require\.resolve|(jest|vi)\.(require|import)Actual)$/;

/** A declared name, such as that of an enum, or `a` in `const { a } = all`. */
function isBinding({ name, parent, nextSibling }: SyntaxNode): boolean {
  const isShorthand = name === 'PropertyName' && parent?.name === 'PatternProperty' && nextSibling?.name !== ':';
  return isShorthand || name === 'VariableDefinition' || name === 'TypeDefinition';
}

/** What a parser sees in a script. */
export class Scan {
  /** By module, the names that import statements take from it; none at all where a call loads it. */
  readonly imports = new Map<string, string[] | undefined>();
  hasComputedImport = false;
  readonly variables = new Set<string>();
  /** Those that it does not declare. */
  readonly globals = new Set<string>();
  /** Those that it calls, or calls a method of. */
  readonly called = new Set<string>();
  /** What follows a dot. */
  readonly members = new Set<string>();
  readonly #declared = new Set<string>();
  /** The modules that are imported whole, by the names that they go by. */
  readonly #namespaces = new Map<string, string>();
  readonly #text: string;

  private constructor(text: string) {
    this.#text = text;
  }

  static async of(file: SourceFile): Promise<Scan> {
    const { parser } = await import('@lezer/javascript');
    const scan = new Scan(textOf(file));
    const dialect = file.key.endsWith('ts') ? 'ts' : file.key.endsWith('tsx') ? 'ts jsx' : 'jsx';
    await walkSyntax(parser.configure({ dialect }), scan.#text, ({ node }, around) => scan.#visit(node, around));
    for (const name of scan.variables) if (!scan.#declared.has(name)) scan.globals.add(name);
    return scan;
  }

  #visit(node: SyntaxNode, around: string[]): void {
    const { name } = node;
    if (isBinding(node)) this.#declared.add(this.#textOf(node));
    if (around.includes('ImportDeclaration')) return;
    if (name === 'ImportDeclaration' || name === 'ExportDeclaration') this.#readImport(node);
    // What `export { a } from` passes on is no variable of this file.
    if (name === 'VariableName' && node.parent?.name !== 'ExportGroup') this.variables.add(this.#textOf(node));
    if (name === 'MemberExpression') this.#readMember(node);
    if (name === 'CallExpression' || name === 'DynamicImport') this.#readCall(node);
  }

  #readImport(node: SyntaxNode): void {
    const isFrom = node.name === 'ImportDeclaration' || node.getChild('from');
    const module = isFrom ? this.#literal(node.getChild('String')) : undefined;
    if (module === undefined) return;
    const names = this.imports.get(module) ?? [];
    this.imports.set(module, names);
    const grouped = node.getChild('ImportGroup')?.getChildren('VariableDefinition') ?? [];
    for (const local of [...node.getChildren('VariableDefinition'), ...grouped]) {
      const plainName = grouped.includes(local) ? this.#textOf(local) : 'default';
      const name = local.prevSibling?.name === 'as' ? this.#textOf(local.prevSibling.prevSibling) : plainName;
      if (name === '*') this.#namespaces.set(this.#textOf(local), module);
      else names.push(name);
    }
  }

  #readMember(node: SyntaxNode): void {
    const property = this.#textOf(node.getChild('PropertyName'));
    const module = node.firstChild?.name === 'VariableName' && this.#namespaces.get(this.#textOf(node.firstChild));
    // Only after a call is it chai's word, and not the end of a range.
    if (property !== 'to' || node.firstChild?.name === 'CallExpression') this.members.add(property);
    if (module && property) this.imports.get(module)?.push(property);
  }

  #readCall(node: SyntaxNode): void {
    const callee = node.firstChild;
    let root = callee;
    while (root?.name === 'MemberExpression') root = root.firstChild;
    if (root?.name === 'VariableName') this.called.add(this.#textOf(root));
    if (!callee || callee.to - callee.from > 20 || !LOADERS.test(this.#textOf(callee))) return;
    const module = this.#literal((node.getChild('ArgList') ?? node).getChild('Expression'));
    if (module === undefined) this.hasComputedImport = true;
    else if (!this.imports.has(module)) this.imports.set(module, undefined);
  }

  #literal(node: SyntaxNode | null | undefined): string | undefined {
    const isFixed = node?.name === 'String' || (node?.name === 'TemplateString' && !node.getChild('Interpolation'));
    return isFixed ? this.#textOf(node).slice(1, -1) : undefined;
  }

  #textOf(node: SyntaxNode | null | undefined): string {
    return node ? this.#text.slice(node.from, node.to) : '';
  }
}
