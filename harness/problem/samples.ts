import { basename, join } from 'node:path';
import { withConstants } from '../model/package.ts';
import { groupOf, type Problem, SAMPLE_GROUP } from '../model/problem.ts';
import { isFile, readText, shownPath } from '../system/files.ts';
import { readCaseText } from './cases.ts';
import { namesIn } from './kattis/files.ts';

export interface Sample {
  name: string;
  input?: string;
  answer?: string;
  /** In place of the other two, in an interactive package. */
  interaction?: string;
}

/** As Markdown. A package's LaTeX is quoted as it is. */
export function statementOf({ title, statementFile: file, package: rules }: Problem): string | undefined {
  if (!file || !rules) return file && readText(file);
  if (file.endsWith('.pdf')) return `# ${title}\n\nThe statement is in \`${shownPath(file)}\`.\n`;
  if (file.endsWith('.md')) return `# ${title}\n\n${withConstants(readText(file), rules.constants)}`;
  const latex = readText(file).replace(/\\constant\{([\w.]+)\}/g, (whole, name) => rules.constants[name] ?? whole);
  return `# ${title}\n\n~~~~latex\n${latex.trim()}\n~~~~\n`;
}

/** What solvers are meant to see, which in a package may differ from what is judged. */
export function samplesOf({ cases, casesFolder, programs, package: rules }: Problem): Sample[] {
  if (rules && programs.interactor) {
    const folder = join(casesFolder, SAMPLE_GROUP);
    return namesIn(folder)
      .filter((file) => file.endsWith('.interaction'))
      .map((file) => ({
        name: `${SAMPLE_GROUP}/${basename(file, '.interaction')}`,
        interaction: readCaseText(join(folder, file)),
      }));
  }
  const shown = (file: string, ...substitutes: string[]): string =>
    readCaseText((rules && substitutes.find(isFile)) ?? file);
  return cases
    .filter(({ name }) => groupOf(name) === SAMPLE_GROUP)
    .map(({ name, inputFile, answerFile }) => ({
      name,
      input: shown(inputFile, `${inputFile}.statement`),
      answer: shown(answerFile, `${answerFile}.statement`, answerFile.replace(/ans$/, 'out')),
    }));
}
