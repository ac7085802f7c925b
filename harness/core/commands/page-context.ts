import { codeOf, type Source, type SourceFile, textOf } from '../../compile/source.ts';
import { courseworkTitle } from '../../grade/coursework.ts';
import type { Problem, ProblemDefinition } from '../../model/problem.ts';
import { inputWithin } from '../../problem/cases.ts';
import type { PageContext } from '../../report/formats.ts';
import { MOST_INPUT_BYTES } from '../../report/student/whole-input.ts';
import { quietly } from '../../system/quietly.ts';

/** A report, and what a page needs besides. */
export interface Reported<R> {
  report: R;
  context: PageContext;
}

export function textsOf(files: SourceFile[]): ReturnType<PageContext['sourcesOf']> {
  return files.map((file) => ({ path: file.path, text: textOf(file) }));
}

export function inputsIn(problems: Problem[]): PageContext['inputOf'] {
  // A page may be made after the harness has closed, when a zip's folder is gone.
  const ofZips = new Map(
    problems
      .flatMap(({ origin, cases }) => (origin.packedIn ? cases : []))
      .map((testCase) => [testCase, quietly(() => inputWithin(testCase, MOST_INPUT_BYTES))]),
  );
  return (problem, caseName, mostBytes) => {
    const testCase = problems.find(({ id }) => id === problem)?.cases.find(({ name }) => name === caseName);
    const input = testCase && (ofZips.get(testCase) ?? inputWithin(testCase, mostBytes));
    return input && input.length <= mostBytes ? input : undefined;
  };
}

export function contextOf(problems: ProblemDefinition[], sources: Source[]): PageContext {
  const byName = new Map(sources.map((source) => [source.name, codeOf(source)]));
  return { title: courseworkTitle({ problems }), sourcesOf: ({ solution }) => textsOf(byName.get(solution) ?? []) };
}
