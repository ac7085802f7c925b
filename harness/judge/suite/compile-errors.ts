// A student sees nothing of a hidden test's failure, so a fault of their own file alone is told as a compile error.
import { posix } from 'node:path';
import { compile } from '../../compile/compile.ts';
import { Languages } from '../../compile/languages/table.ts';
import { codeOf, type Source, type SourceFile, sourceFile } from '../../compile/source.ts';
import { moduleId, type Suite } from '../../course/suite.ts';
import type { Diagnostic } from '../../model/result.ts';
import type { Task } from '../judge.ts';
import type { Machine } from '../machine.ts';

const TYPED = /\.[cm]?ts$/;

async function diagnosticsOf(
  machine: Machine,
  source: Source,
  { rules, typecheck, secrets }: Task,
): Promise<Diagnostic[]> {
  const options = { typecheck, secrets, signal: machine.signal, packages: machine.resources.packages.of(rules) };
  const program = await machine.inSlot(() => compile(machine.sandbox, new Languages(rules.languages), source, options));
  if (Array.isArray(program)) return program;
  program.dispose();
  return [];
}

/** For `--typecheck`. The tests are left out, so that no message quotes one. */
export function typeErrors(
  machine: Machine,
  suite: Suite,
  source: Source,
  task: Task,
): Promise<Diagnostic[]> | Diagnostic[] {
  const modules = source.files.filter(
    ({ key }) => TYPED.test(key) && !key.startsWith('../') && suite.modules.includes(moduleId(key)),
  );
  if (modules.length === 0) return [];
  const entry = sourceFile(
    'tiltyard-modules.ts',
    modules.map(({ key }) => `import type {} from ${JSON.stringify(`./${key}`)};\n`).join(''),
  );
  const lent = suite.files.filter(({ isPublic, isTest }) => isPublic && !isTest);
  const others = [...source.files, ...lent].filter(({ key }) => !key.startsWith('../') && key !== 'package.json');
  const files = others.map(({ key, path, raw }): SourceFile => ({ key, path, raw, role: 'reached' }));
  return diagnosticsOf(machine, { name: source.name, files: [entry, ...files] }, task);
}

/** Those of the files that `complaints` name, where tiltyard's own compiler cannot read them either. */
export async function syntaxErrors(
  machine: Machine,
  source: Source,
  task: Task,
  complaints: string,
): Promise<Diagnostic[]> {
  const languages = new Languages(task.rules.languages);
  const suspects = codeOf(source).filter(
    ({ key }) => languages.isRunnable(key) && complaints.includes(posix.basename(key)),
  );
  for (const { key, path, raw } of suspects.slice(0, 3)) {
    const alone = { name: source.name, files: [{ key: posix.basename(key), path, raw }] } as Source;
    const found = await diagnosticsOf(machine, alone, { ...task, typecheck: false });
    // By itself, a file lacks those that it imports.
    const own = found.filter(
      ({ message }) => !/resolve|import|package|cannot find|JSX|does not override/i.test(message),
    );
    if (own.length > 0) return own;
  }
  return [];
}
