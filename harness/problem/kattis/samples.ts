import { basename, join } from 'node:path';
import { type Problem, SAMPLE_GROUP, type Sample, withConstants } from '../../model/problem.ts';
import { isFile, namesIn, readText, shownPath } from '../../system/files.ts';
import { readCaseText, samplesAmong } from '../cases.ts';

/** As Markdown. A package's LaTeX is quoted as it is. */
export function statementOf({ title, statementFile: file, constants = {} }: Problem): string | undefined {
  if (!file) return undefined;
  if (file.endsWith('.pdf')) return `# ${title}\n\nThe statement is in \`${shownPath(file)}\`.\n`;
  if (file.endsWith('.md')) return `# ${title}\n\n${withConstants(readText(file), constants)}`;
  const latex = readText(file).replace(/\\constant\{([\w.]+)\}/g, (whole, name) => constants[name] ?? whole);
  return `# ${title}\n\n~~~~latex\n${latex.trim()}\n~~~~\n`;
}

export function samplesOf({ cases, casesFolder, programs }: Problem): Sample[] {
  if (programs.interactor) {
    const folder = join(casesFolder, SAMPLE_GROUP);
    return namesIn(folder)
      .filter((file) => file.endsWith('.interaction'))
      .map((file) => ({
        name: `${SAMPLE_GROUP}/${basename(file, '.interaction')}`,
        interaction: readCaseText(join(folder, file)),
      }));
  }
  return samplesAmong(
    cases.map(({ inputFile, answerFile, ...rest }) => ({
      ...rest,
      inputFile: [`${inputFile}.statement`].find(isFile) ?? inputFile,
      answerFile: [`${answerFile}.statement`, answerFile.replace(/ans$/, 'out')].find(isFile) ?? answerFile,
    })),
  );
}
