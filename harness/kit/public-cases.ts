import type { Problem } from '../model/problem.ts';
import { FILES_ENDING } from '../problem/case-folder.ts';
import { readCase, readCaseText } from '../problem/cases.ts';
import { formatOf } from '../problem/load-problem.ts';
import type { Guard } from './guard.ts';
import type { Files, Part } from './part.ts';
import { isPublicCase } from './secrets.ts';

/** The page shows these even where no case can run. */
export function requirePublicSamples({ cases, statementFile }: Problem, guard: Guard): void {
  const fix = 'If students may have it, replace the link with a copy.';
  if (statementFile) guard.requirePublic(statementFile, 'the statement', fix);
  for (const { inputFile, lacksInput, answerFile, solutionFiles = [] } of cases.filter(isPublicCase)) {
    for (const path of [...(lacksInput ? [] : [inputFile]), answerFile, ...solutionFiles.map(({ file }) => file)])
      guard.requirePublic(path, 'a part of a sample', fix, 'place');
  }
}

/**
 * A statement may show another input or output than the one judged, which is then for the problem's own programs alone.
 * So a case is as the statement has it, unless the teacher hands out the checker or interactor.
 */
export function publicCases(problem: Problem, hasArbiter: boolean): Part {
  const lacksChecker = problem.programs.checker !== undefined && !hasArbiter;
  const samples = problem.cases.filter(isPublicCase);
  const shown = hasArbiter ? [] : formatOf(problem).samples(problem);
  const files = samples.flatMap((testCase): Files => {
    const { name, lacksInput, inputFile } = testCase;
    const { input, answer, files = [] } = readCase(testCase);
    const sample = shown.find((each) => each.name === name);
    const otherInput = lacksInput || sample?.input === readCaseText(inputFile) ? undefined : sample?.input;
    const otherAnswer = lacksChecker || otherInput !== undefined ? sample?.answer : undefined;
    return [
      ...(lacksInput ? [] : ([[`${name}.in`, otherInput ?? input]] satisfies Files)),
      [`${name}.out`, otherAnswer ?? answer],
      ...files.map(({ key, content }): Files[number] => [`${name}${FILES_ENDING}/${key}`, content]),
    ];
  });
  const cases = samples.map(({ name, lacksInput, comparison, checkerArgs, solutionArgs, solutionFiles }) => ({
    name,
    lacksInput,
    solutionArgs,
    files: solutionFiles?.map(({ key }) => key),
    ...(!lacksChecker && { comparison, checkerArgs }),
  }));
  return { settings: { cases }, files, notes: [] };
}
