// What is said of a problem besides its statement, in the terminal and on the page.

import { readCalls } from '../../authoring/values/calls.ts';
import { wholeCallText } from '../../check/values/call-text.ts';
import type { Prepared } from '../../judge/rules.ts';
import { calledName, isInteractive } from '../../model/kind.ts';
import type { Problem } from '../../model/problem.ts';
import { roundPoints } from '../../model/score.ts';
import { bestMarks } from '../../model/scoring-tree.ts';
import type { Sample } from '../../model/test-case.ts';
import { listed, plural } from '../../model/text.ts';
import { voidNotice } from '../../problem/call-cases.ts';
import { formatOf } from '../../problem/load-problem.ts';

/** The input of a call is written as that call. An interactive case's input and answer are for the interactor alone. */
export function shownSamples(problem: Problem): Sample[] {
  const call = calledName(problem.kind);
  return formatOf(problem)
    .samples(problem)
    .filter(({ interaction, isDialogue }) => interaction !== undefined || isDialogue || !isInteractive(problem.kind))
    .map(({ input, ...rest }) => ({ ...rest, input: call ? wholeCallText(readCalls(input ?? '', call)) : input }));
}

export function groupFacts({ groups, cases, scoring: tree }: Problem): string[] {
  const best = tree.isPassFail ? undefined : bestMarks(tree.root);
  return groups.map(({ name, points, scoring }) => {
    const size = plural(cases.filter(({ group }) => group === name).length, 'case');
    const without = best?.get(name)?.score === Number.POSITIVE_INFINITY ? 'unbounded' : 'no points';
    return `${name}: ${size}, ${points > 0 ? `${roundPoints(points)} points, ${scoring}` : without}`;
  });
}

/** What a solution has to be, where that is not just a program. */
export function formFacts({ kind, programs, suite }: Problem & Partial<Prepared>): string[] {
  if (suite) return [`The tests import ${listed(suite.modules, 20)} from the solution.`];
  if (kind.type === 'call') {
    const unchecked = kind.voidMethods.length > 0 ? [voidNotice(kind.voidMethods)] : [];
    return [`Export or declare ${kind.name}, in TypeScript or JavaScript. Each case calls it.`, ...unchecked];
  }
  return programs.driver ? ["The problem's driver imports the solution, which is in TypeScript or JavaScript."] : [];
}
