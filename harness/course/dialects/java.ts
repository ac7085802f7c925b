import { type SourceFile, sourceFile, textOf } from '../../compile/source.ts';
import { walkSyntax } from '../../compile/syntax.ts';
import type { Dialect, ModuleUse, Reading } from './dialect.ts';
import { JAVA_PADDING } from './padding.ts';

/** No class can stand in for any other. Where this file is, tests that do not compile are listed from their text. */
export const OUTLINE_MARK = '.tiltyard/outline';
const TEST_ANNOTATION = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|RunWith)$/;
const CLASS_NAME = /^\p{Lu}.*\p{Ll}/u;

export interface JavaReading extends Reading {
  /** As its import statements spell them. */
  imported: string[];
}

class Scan {
  packageName = '';
  readonly statements: string[][] = [];
  readonly used = new Set<string>();
  readonly declared = new Set<string>();
  hasTests = false;
  mayInherit = false;
  isAbstract = false;

  static async of(file: SourceFile): Promise<Scan> {
    const [scan, text, { parser }] = [new Scan(), textOf(file), await import('@lezer/java')];
    await walkSyntax(parser, text, ({ name, from, to }, around) =>
      scan.#visit(name, text.slice(from, to), around, text[from - 1] === '.'),
    );
    return scan;
  }

  #visit(name: string, text: string, around: string[], isAfterDot: boolean): void {
    const isName = name === 'Identifier' || name === 'TypeName';
    if (name === 'ImportDeclaration') this.statements.push([]);
    else if (around[1] === 'ImportDeclaration') {
      if (isName || name === 'Asterisk') this.statements.at(-1)?.push(text);
    } else if (around[1] === 'PackageDeclaration') this.packageName += isName ? `${text}.` : '';
    else if (name === 'Definition') this.declared.add(text);
    else if (name === 'Superclass' || name === 'SuperInterfaces') this.mayInherit = true;
    else if (name === 'abstract' && around.length === 3) this.isAbstract = true;
    else if (isName) {
      this.hasTests ||= TEST_ANNOTATION.test(text) && around.some((each) => each.endsWith('Annotation'));
      if (!isAfterDot && CLASS_NAME.test(text)) this.used.add(text);
    }
  }
}

/** Its name lists the classes that may be meant, the likeliest first. */
function useOf(key: string, classes: string[]): ModuleUse {
  const ends = classes.map((name) => `${name.replaceAll('.', '/')}.java`);
  const [, project] = /^(.*?)src\/test\/java\//.exec(key) ?? [];
  const roots = project === undefined ? [''] : [`${project}src/main/java/`, `${project}src/test/java/`];
  return {
    name: classes.join(' '),
    paths: ends.flatMap((end) => roots.map((root) => root + end)),
    // A file need not lie in its package's folder.
    suffix: /^(javax?|org\.junit)\./.test(classes[0] ?? '') ? undefined : ends[0]?.replace(/.*\//, ''),
  };
}

async function read(file: SourceFile): Promise<JavaReading> {
  const { packageName, statements, used, declared, hasTests, mayInherit, isAbstract } = await Scan.of(file);
  const outerClassOf = (steps: string[]): string =>
    steps.slice(0, steps.findIndex((step) => /^\p{Lu}/u.test(step)) + 1).join('.');
  const starred = statements.filter((steps) => !outerClassOf(steps)).map((steps) => steps.join('.').replace('*', ''));
  const named = new Set(statements.map((steps) => steps.at(-1)));
  const candidates = [
    ...statements.map(outerClassOf).flatMap((name) => (name ? [[name]] : [])),
    ...[...used]
      .filter((name) => !declared.has(name) && !named.has(name))
      .map((name) => [packageName, ...starred, 'java.lang.'].map((prefix) => prefix + name)),
  ];
  const imported = statements.map((steps) => steps.join('.'));
  return {
    imports: candidates.map((classes) => useOf(file.key, classes)),
    imported,
    declaresTests: !isAbstract && (hasTests || (mayInherit && undefined)),
    usesRunner: imported.some((name) => /^(org\.)?junit\./.test(name)),
    asserts: false,
    // By reflection.
    reachesOut: true,
    globals: [],
  };
}

export const JAVA: Dialect = {
  has: (key) => key.endsWith('.java'),
  read,
  standIn: () => [sourceFile(OUTLINE_MARK, '')],
  padding: JAVA_PADDING,
};
