import type { Diagnostic } from '../model/result.ts';
import { Languages, type Setting } from './languages.ts';
import type { Source, SourceFile } from './source.ts';
import { isPython2 } from './whole-folder.ts';

/** An included file of this name starts the program, in place of the submission's own entry. */
const DRIVERS: Record<string, string[]> = {
  java: ['Main.java'],
  javascript: ['main.js'],
  python3: ['__main__.py', 'main.py'],
};

interface Objection {
  verdict: 'CE' | 'JE';
  diagnostics: Diagnostic[];
}

const objection = (verdict: Objection['verdict'], message: string): Objection => ({
  verdict,
  diagnostics: [{ message }],
});

/** Why the problem does not take this submission at all. */
export function objectionTo({ files }: Source, { submissions: rules, languages }: Setting): Objection | undefined {
  if (!rules) return undefined;
  const code = new Languages(languages).idOf(files[0].key);
  if (rules.heedsShebang && isPython2(files[0])) {
    return objection('JE', 'Its first line asks for Python 2, which tiltyard does not run.');
  }
  if (rules.languages && !rules.languages.includes(code)) {
    return objection('CE', `This problem takes only ${rules.languages.join(', ')}, not ${code}.`);
  }
  const bytes = files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  if (!rules.codeKiB || bytes <= rules.codeKiB * 1024) return undefined;
  return objection('CE', `The source has ${bytes} bytes, and this problem allows ${rules.codeKiB} KiB.`);
}

export function dataFilesOf({ files }: Source): SourceFile[] {
  return files.filter(({ isData }) => isData);
}

/** The submission with the problem's included files laid over it. */
export function withIncluded(source: Source, { submissions: rules, languages }: Setting): Source {
  const code = new Languages(languages).idOf(source.files[0].key);
  const home = rules?.included?.[code] ? code : 'default';
  const added = rules?.included?.[home]?.map(
    (file): SourceFile => ({
      ...file,
      path: `include/${home}/${file.key}`,
      isData: !new Languages(languages).isSourceFile(file.key),
    }),
  );
  if (!added) return source;
  const byKey = new Map([...source.files, ...added].map((file) => [file.key, file]));
  const driver = DRIVERS[code]?.find((name) => added.some(({ key }) => key === name));
  const entry = byKey.get(driver ?? source.files[0].key) as SourceFile;
  return { ...source, files: [entry, ...[...byKey.values()].filter((file) => file !== entry)] };
}
