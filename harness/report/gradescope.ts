import { groupIn } from '../model/group.ts';
import { NO_COLOUR, verdictText } from './account.ts';
import { diagnosticLines, evidenceLines } from './evidence.ts';
import { formatJson } from './json.ts';
import { visible, visibleLines } from './plain-text.ts';
import type { NamedCase } from './student/cases.ts';
import type { StudentView, VisibleResult } from './student/view.ts';
import { indent, ONLY_PUBLIC } from './terminal.ts';

/** Gradescope renders HTML unless told not to. The terminal's output quotes hidden cases. */
const DISPLAY = {
  output_format: 'text',
  test_output_format: 'text',
  test_name_format: 'text',
  visibility: 'visible',
  stdout_visibility: 'hidden',
};

/** The judge's own messages may name a hidden case, so none is passed on. */
const NO_SCORE =
  'The judge failed before it had finished with your work. That is not your fault, and there is no score yet. ' +
  'Submit again, or tell your teacher.';

function shownCase(seen: NamedCase): string[] {
  const evidence = evidenceLines(NO_COLOUR, { cpuMs: 0, wallMs: 0, memoryKiB: 0, ...seen });
  return [`${visible(seen.name)}: ${verdictText(seen.verdict)}`, ...indent(seen.verdict === 'AC' ? [] : evidence)];
}

/** A test for each group, since points belong to groups and not to cases. */
function testsOf({ cases: seen, groups }: VisibleResult): object[] {
  return [...new Set(seen.map(({ name }) => groupIn(groups, name)))].map((group) => {
    const members = seen.filter(({ name }) => groupIn(groups, name) === group);
    const points = groups.find(({ name }) => name === group);
    return {
      name: visible(group),
      score: points?.score ?? 0,
      max_score: points?.maxScore ?? 0,
      status: members.every(({ verdict }) => verdict === 'AC') ? 'passed' : 'failed',
      output: [
        ...visibleLines(points?.rule ?? ''),
        ...visibleLines(points?.hint ? `Hint: ${points.hint}` : ''),
        ...members.flatMap(shownCase),
      ]
        .filter(Boolean)
        .join('\n'),
    };
  });
}

/** The results.json for one solution. What the judge could not finish gets no score, never a 0. */
export function formatGradescope({ results: [result] }: StudentView): string {
  if (!result?.verdict || result.verdict === 'JE' || result.score === null)
    return formatJson({ output: NO_SCORE, ...DISPLAY });
  const { verdict, score, maxScore, skipped, diagnostics = [], advice } = result;
  const output = [
    `${verdictText(verdict)}: ${result.publicOnly ? ONLY_PUBLIC : `${score} of ${maxScore} points`}.`,
    ...diagnostics.flatMap((diagnostic) => diagnosticLines(NO_COLOUR, diagnostic)),
    ...(verdict !== 'CE' && skipped > 0 ? [`Cases not run: ${skipped}.`] : []),
    ...(advice?.steps.map((step) => `${step.verdict}: ${step.text}`) ?? []),
  ];
  return formatJson({ score, output: output.join('\n'), ...DISPLAY, tests: testsOf(result) });
}
