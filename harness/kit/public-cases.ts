import type { Problem } from '../model/problem.ts';
import { FILES_ENDING } from '../problem/case-folder.ts';
import { readCase } from '../problem/cases.ts';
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

/** Without its checker, a case has the output that the statement shows, since the answer may be for the checker alone. */
export function publicCases(problem: Problem, lacksChecker: boolean): Part {
  const samples = problem.cases.filter(isPublicCase);
  const shown = lacksChecker ? formatOf(problem).samples(problem) : [];
  const files = samples.flatMap((testCase): Files => {
    const { name, lacksInput } = testCase;
    const { input, answer, files = [] } = readCase(testCase);
    return [
      ...(lacksInput ? [] : ([[`${name}.in`, input]] satisfies Files)),
      [`${name}.out`, shown.find((each) => each.name === name)?.answer ?? answer],
      ...files.map(({ key, content }): Files[number] => [`${name}${FILES_ENDING}/${key}`, content]),
    ];
  });
  const cases = samples.map(({ name, lacksInput, comparison, checkerArgs, solutionArgs, solutionFiles }) => ({
    ...{ name, lacksInput, solutionArgs, files: solutionFiles?.map(({ key }) => key) },
    ...(!lacksChecker && { comparison, checkerArgs }),
  }));
  return { settings: { cases }, files, notes: [] };
}
