import { basename, join } from 'node:path';
import { SAMPLE_GROUP } from '../../model/group.ts';
import { isInteractive } from '../../model/kind.ts';
import type { Problem } from '../../model/problem.ts';
import type { Sample } from '../../model/test-case.ts';
import { isFile, namesIn } from '../../system/files.ts';
import { readCaseText, samplesAmong } from '../cases.ts';

export function samplesOf({ cases, casesFolder, kind }: Problem): Sample[] {
  const folder = join(casesFolder, SAMPLE_GROUP);
  const dialogues = namesIn(folder).filter((file) => file.endsWith('.interaction'));
  if (isInteractive(kind) || (kind.type === 'multi-pass' && dialogues.length > 0)) {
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
