import { posix } from 'node:path';
import { testFilesOf } from '../model/kind.ts';
import type { Diagnostic } from '../model/result.ts';
import { NODE } from './languages/node/node.ts';
import { Languages, type ProblemWithLanguages } from './languages/table.ts';
import { type Caller, codeOf, type Source, type SourceFile, sourceFile, textOf } from './source.ts';

interface Objection {
  verdict: 'CE' | 'JE';
  diagnostics: Diagnostic[];
}

const objection = (verdict: Objection['verdict'], message: string): Objection => ({
  verdict,
  diagnostics: [{ message }],
});

/** Of the files that a solution may start in. */
export function extensionsTakenBy(problem: ProblemWithLanguages & { caller?: Caller }): string[] {
  const { submissions, languages, caller, kind } = problem;
  const { all, of } = new Languages(languages);
  const tested = new Set(Object.keys(testFilesOf(kind)?.tests ?? {}).map(of));
  return (caller ? [NODE] : all.filter((each) => tested.size === 0 || tested.has(each))).flatMap((language) =>
    language.extensions.filter((extension) => submissions.languages?.includes(language.idOf(`a${extension}`)) ?? true),
  );
}

/** Why the problem does not take this submission at all. */
export function objectionTo(
  source: Source,
  { submissions: rules, languages }: ProblemWithLanguages,
): Objection | undefined {
  const [entry] = source.files;
  const language = new Languages(languages).ofSource(source);
  const id = language.idOf(entry.key);
  const dialect = rules.heedsShebang && language.unsupportedDialectOf?.(entry);
  if (dialect) return objection('JE', `Its first line asks for ${dialect.name}, which tiltyard does not run.`);
  if (rules.languages && !rules.languages.includes(id)) {
    return objection('CE', `This problem takes only ${rules.languages.join(', ')}, not ${id}.`);
  }
  const bytes = codeOf(source).reduce((sum, file) => sum + Buffer.byteLength(textOf(file)), 0);
  if (!rules.codeKiB || bytes <= rules.codeKiB * 1024) return undefined;
  return objection('CE', `The source has ${bytes} bytes, and this problem allows ${rules.codeKiB} KiB.`);
}

/** The submission with what the problem adds: its caller, or included files laid over its entry's folder. */
export function withIncluded(source: Source, problem: ProblemWithLanguages & { caller?: Caller }): Source {
  const { submissions: rules, languages: changes, caller } = problem;
  const [first, ...others] = source.files;
  if (caller) return { ...source, files: [{ ...first, caller }, ...others] };
  if (Object.keys(rules.included).length === 0) return source;
  const languages = new Languages(changes);
  const language = languages.ofSource(source);
  const id = language.idOf(first.key);
  const home = rules.included[id] ? id : 'default';
  const keyOf = (name: string): string => posix.join(posix.dirname(source.files[0].key), name);
  const added = rules.included[home]?.map(
    ({ key, text }): SourceFile => ({
      ...sourceFile(keyOf(key), text, `include/${home}/${key}`),
      role: languages.isCode(key) ? undefined : 'given',
    }),
  );
  if (!added) return source;
  const driver = language
    .includedEntries?.(first.key)
    .map(keyOf)
    .find((name) => added.some(({ key }) => key === name));
  // A driver may import any of the submission's files.
  const own = source.files.map(
    (file): SourceFile => (driver && file.role === 'spare' ? { ...file, role: 'reached', reason: undefined } : file),
  );
  const byKey = new Map([...own, ...added].map((file) => [file.key, file]));
  const entry = byKey.get(driver ?? source.files[0].key) as SourceFile;
  return { ...source, files: [entry, ...[...byKey.values()].filter((file) => file !== entry)] };
}
