import type { Bundle } from '../compile/language.ts';
import { Languages } from '../compile/languages/table.ts';
import { codeOf, dataFilesOf, extensionOf, type Source, sourceFile, stemOf, textOf } from '../compile/source.ts';
import { InputError } from '../model/errors.ts';
import { type ProblemDefinition, secretsOf } from '../model/problem.ts';
import type { Diagnostic } from '../model/result.ts';
import { listed } from '../model/text.ts';
import { CONFIG_NAME } from '../problem/workspace.ts';
import type { LocalJudge } from './local-judge.ts';
import { type Prepared, rulesOf } from './rules.ts';

const USUAL_MOST_KIB = 64;

export interface BundleOptions {
  typecheck?: boolean;
  nodeVersion?: number;
}

/** One file that compiles with nothing beside it. Or else why the solution itself does not compile. */
export async function bundleSolution(
  judge: LocalJudge,
  problem: Prepared<ProblemDefinition>,
  source: Source,
  { typecheck, nodeVersion }: BundleOptions,
): Promise<Bundle | Diagnostic[]> {
  const { sandbox, signal, resources } = judge.machine;
  const task = { rules: rulesOf(problem), secrets: secretsOf(problem) };
  const program = await judge.compile(source, { ...task, typecheck });
  if (Array.isArray(program)) return program;
  program.dispose();
  const language = new Languages(problem.languages).ofSource(source);
  const [entry] = source.files;
  const isLeftOut = (path: string): boolean => program.setAside?.some((each) => each.path === path) ?? false;
  const others = codeOf(source).flatMap(({ path }) => (path === entry.path || isLeftOut(path) ? [] : path));
  if (!language.bundle && others.length > 0)
    throw new InputError(
      'unsupported',
      `${source.name} uses ${listed(others)}, and files in ${language.name} cannot be joined.`,
      `Move their code into ${entry.path}.`,
    );
  const options = { packages: resources.packages.of(task.rules), nodeVersion, signal };
  const bundle = (await language.bundle?.(sandbox, source, options)) ?? { text: textOf(entry) };
  if (Array.isArray(bundle)) return bundle;

  const name = stemOf(entry.key) + (bundle.extension ?? extensionOf(entry.key));
  const rules = { ...task.rules, allowedPackages: undefined };
  const alone = await judge.compile({ name, files: [sourceFile(name, bundle.text)] }, { ...task, rules });
  if (Array.isArray(alone))
    throw new InputError(
      'bad-file',
      `${source.name} does not compile as one file: ${alone[0]?.message}`,
      'Have it import or include all of its code, with paths in quotes.',
    );
  alone.dispose();
  const kib = Math.ceil(Buffer.byteLength(bundle.text) / 1024);
  // Any mention of the word "problem", as in a link to its page, makes problem.yaml a data file.
  const isSettings = (name = ''): boolean => name === CONFIG_NAME || (language.configFiles?.test(name) ?? false);
  const data = dataFilesOf(source).flatMap(({ key, path }) =>
    bundle.text.includes(`// ${key}\n`) || isSettings(key.split('/').at(-1)) ? [] : path,
  );
  const notes = [
    ...(bundle.notes ?? []),
    ...(data.length > 0 ? [`It may read ${listed(data)}, which the judge will not have.`] : []),
    ...(kib > USUAL_MOST_KIB ? [`It takes ${kib} KiB, and some judges refuse more than ${USUAL_MOST_KIB}.`] : []),
  ];
  return { ...bundle, notes };
}
