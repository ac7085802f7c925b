import { basename, join } from 'node:path';
import { type Problem, SAMPLE_GROUP, type Sample } from '../../model/problem.ts';
import { isFile, namesIn } from '../../system/files.ts';
import { readCaseText, samplesAmong } from '../cases.ts';

export function samplesOf({ cases, casesFolder, programs, mostPasses }: Problem): Sample[] {
  const folder = join(casesFolder, SAMPLE_GROUP);
  const dialogues = namesIn(folder).filter((file) => file.endsWith('.interaction'));
  if (programs.interactor || (mostPasses && dialogues.length > 0)) {
    return dialogues.map((file) => ({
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
