import type { SyntaxNode } from '@lezer/common';
import { type SourceFile, textOf } from '../source.ts';
import { walkSyntax } from '../syntax.ts';

export type Obstacle = 'environment' | 'computed import' | 'module spy';

/** The modules that stand for the test runner. */
export const FRAMEWORKS = ['vitest', 'vitest/globals', '@jest/globals', 'jest', 'mocha'];

/** A file that imports one of these, or uses one of those, is a part of the tests. */
export const ASSERTING = [...FRAMEWORKS, 'expect', 'chai'];
export const FRAMEWORK_GLOBALS = [
  'expect',
  'jest',
  'vi',
  'describe',
  'it',
  'test',
  'beforeEach',
  'afterEach',
  'beforeAll',
];

const HELPER_OBJECTS = ['jest', 'vi', 'vitest', 'expect'];
const ENVIRONMENT = /@(jest|vitest)-environment\s+(?!node\b)\S/;

function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  for (let node = (call.getChild('ArgList') ?? call).firstChild; node; node = node.nextSibling)
    if (node.type.is('Expression')) found.push(node);
  return found;
}

/** `f` for `f<T>`. */
function calleeOf(call: SyntaxNode): SyntaxNode | null {
  return call.firstChild?.name === 'InstantiationExpression' ? call.firstChild.firstChild : call.firstChild;
}

/** A declared name, such as that of an enum, or `a` in `const { a } = all`. */
function isBinding({ name, parent, nextSibling }: SyntaxNode): boolean {
  const isShorthand = name === 'PropertyName' && parent?.name === 'PatternProperty' && nextSibling?.name !== ':';
  return isShorthand || name === 'VariableDefinition' || name === 'TypeDefinition';
}

function noteFirst<Key>(uses: Map<Key, number>, key: Key, { from }: SyntaxNode): void {
  if (!uses.has(key)) uses.set(key, from);
}

/** What a parser sees in one of the teacher's files. Each number is the offset of a first use. */
export class Scan {
  /** The names that import statements bind, by module, with `*` for all. */
  readonly imported = new Map<string, string[]>();
  importsEnd = 0;
  /** The modules that it asks for through `require` or `import()`. */
  readonly required = new Set<string>();
  /** The modules that it asks for through `requireActual` or `importActual`. */
  readonly actual = new Set<string>();
  /** Variables that the file uses, and neither declares, sets up nor tests for. */
  readonly globals = new Map<string, number>();
  /** Such as `jest.fn`, and `.toBe` for a matcher. */
  readonly members = new Map<string, number>();
  /** The names of variables and properties that it defines. */
  readonly defined = new Set<string>();
  readonly strings = new Set<string>();
  /** What it does that cannot work here. */
  readonly obstacles = new Map<Obstacle, number>();
  /** Names that are not taken on trust to be global. */
  readonly accountedFor = new Set<string>();
  readonly #text: string;
  /** What each imported name is called in its module. */
  readonly #origins = new Map<string, { module: string; name: string }>();

  private constructor(text: string) {
    this.#text = text;
  }

  static async of(file: SourceFile, signal?: AbortSignal): Promise<Scan> {
    const { parser } = await import('@lezer/javascript');
    const scan = new Scan(textOf(file));
    const dialect = file.key.endsWith('ts') ? 'ts' : '';
    await walkSyntax(
      parser.configure({ dialect }),
      scan.#text,
      ({ node }, around) => scan.#visit(node, around),
      signal,
    );
    for (const name of scan.accountedFor) scan.globals.delete(name);
    return scan;
  }

  #visit(node: SyntaxNode, around: string[]): void {
    const { name } = node;
    if (isBinding(node)) this.accountedFor.add(this.#textOf(node));
    if (name === 'VariableDefinition' || name === 'PropertyDefinition') this.defined.add(this.#textOf(node));
    if (around.includes('ImportDeclaration')) return;
    if (name === 'ImportDeclaration') this.#readImport(node);
    // What `export { a } from` passes on is no variable of this file.
    if (name === 'VariableName' && node.parent?.name !== 'ExportGroup') this.#readVariable(node);
    if (name === 'MemberExpression') this.#readMember(node);
    if (name === 'CallExpression' || name === 'DynamicImport') this.#readCall(node);
    if (name === 'String' || name === 'TemplateString') this.strings.add(this.#textOf(node).slice(1, -1));
    if (name.endsWith('Comment') && ENVIRONMENT.test(this.#textOf(node)))
      noteFirst(this.obstacles, 'environment', node);
  }

  #readImport(node: SyntaxNode): void {
    this.importsEnd = node.to;
    const module = this.#literal(node.getChild('String'));
    if (module === undefined) return;
    const names = this.imported.get(module) ?? [];
    this.imported.set(module, names);
    const grouped = node.getChild('ImportGroup')?.getChildren('VariableDefinition') ?? [];
    for (const local of [...node.getChildren('VariableDefinition'), ...grouped]) {
      const plainName = grouped.includes(local) ? this.#textOf(local) : 'default';
      const name = local.prevSibling?.name === 'as' ? this.#textOf(local.prevSibling.prevSibling) : plainName;
      names.push(name);
      this.#origins.set(this.#textOf(local), { module, name });
    }
  }

  #readVariable(node: SyntaxNode): void {
    const isTestedFor = node.prevSibling?.name === 'typeof' && node.parent?.name === 'UnaryExpression';
    if (isTestedFor || node.nextSibling?.name === 'Equals') this.accountedFor.add(this.#textOf(node));
    else noteFirst(this.globals, this.#textOf(node), node);
  }

  #readMember(node: SyntaxNode): void {
    const property = this.#textOf(node.getChild('PropertyName'));
    // As in `globalThis.window = {}`.
    if (node.nextSibling?.name === 'Equals') return void this.accountedFor.add(property);
    const helper = this.#helperNamed(node.firstChild);
    if (helper && property) noteFirst(this.members, `${helper}.${property}`, node);
    let root = node.firstChild;
    while (root?.name === 'MemberExpression') root = root.firstChild;
    const followsExpect = root?.name === 'CallExpression' && this.#helperNamed(calleeOf(root)) === 'expect';
    const isChain = property === 'to' && !this.accountedFor.has('expect');
    if (followsExpect && (isChain || /^to[A-Z]/.test(property)))
      noteFirst(this.members, `.${property}`, node.lastChild ?? node);
  }

  #readCall(node: SyntaxNode): void {
    const callee = calleeOf(node);
    const [first, second] = argumentsOf(node);
    const text = this.#literal(first);
    const method = callee?.name === 'MemberExpression' ? this.#textOf(callee.lastChild) : '';
    const isActual = method === 'requireActual' || method === 'importActual';
    const isImport = isActual || ['require', 'import'].includes(this.#textOf(callee));
    if (isImport && text === undefined) noteFirst(this.obstacles, 'computed import', node);
    if (isImport && text) (isActual ? this.actual : this.required).add(text);
    if (method === 'stubGlobal') this.accountedFor.add(text ?? '');
    if (method === 'defineProperty') this.accountedFor.add(this.#literal(second) ?? '');
    if (method === 'spyOn' && this.#origins.get(this.#textOf(first))?.name === '*')
      noteFirst(this.obstacles, 'module spy', node);
  }

  /** Which of the framework's objects a variable is. An `expect` from chai, say, is none. */
  #helperNamed(node: SyntaxNode | null): string | undefined {
    if (node?.name !== 'VariableName') return undefined;
    const local = this.#textOf(node);
    const origin = this.#origins.get(local);
    const isRequired = FRAMEWORKS.some((module) => this.required.has(module));
    const isOurs = origin ? FRAMEWORKS.includes(origin.module) : isRequired || !this.accountedFor.has(local);
    const name = origin?.name ?? local;
    return isOurs && HELPER_OBJECTS.includes(name) ? name : undefined;
  }

  #literal(node: SyntaxNode | null | undefined): string | undefined {
    const isFixed = node?.name === 'String' || (node?.name === 'TemplateString' && !node.getChild('Interpolation'));
    return isFixed ? this.#textOf(node).slice(1, -1) : undefined;
  }

  #textOf(node: SyntaxNode | null | undefined): string {
    return node ? this.#text.slice(node.from, node.to) : '';
  }
}
