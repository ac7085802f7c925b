import { groupIn } from '../model/group.ts';
import { type JudgedPart, judgedPoints, type ProblemMark } from '../model/marks.ts';
import { listed, plural } from '../model/text.ts';
import { NO_COLOUR, verdictText } from './account.ts';
import { diagnosticLines, evidenceLines } from './evidence.ts';
import { formatJson } from './json.ts';
import { visible, visibleLines } from './plain-text.ts';
import type { NamedCase } from './student/cases.ts';
import { WHY_NO_SCORE } from './student/no-score.ts';
import type { StudentView, VisibleMark, VisibleResult } from './student/view.ts';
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

const NO_TOTAL = 'There is no score yet, for the reason that is given below. Submit again, or tell your teacher.';
const RENAME = 'If one of those files is your answer, rename it. If not, take out the programs that answer no problem.';

interface GroupTest {
  name: string;
  score: number;
  max_score: number;
  status: 'passed' | 'failed';
  output: string;
}

function shownCase(seen: NamedCase): string[] {
  const evidence = evidenceLines(NO_COLOUR, { cpuMs: 0, wallMs: 0, memoryKiB: 0, ...seen });
  return [`${visible(seen.name)}: ${verdictText(seen.verdict)}`, ...indent(seen.verdict === 'AC' ? [] : evidence)];
}

/** A test for each group, since points belong to groups and not to cases. */
function testsOf({ cases: seen, groups }: VisibleResult): GroupTest[] {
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

function findingsOf({ verdict, kind, skipped, diagnostics = [], advice }: VisibleResult): string[] {
  return [
    ...diagnostics.flatMap((diagnostic) => diagnosticLines(NO_COLOUR, diagnostic)),
    ...(verdict !== 'CE' && skipped > 0 ? [`${kind === 'tests' ? 'Tests' : 'Cases'} not run: ${skipped}.`] : []),
    ...(advice?.steps.map((step) => `${step.verdict}: ${step.text}`) ?? []),
  ];
}

function formatSolution(result: VisibleResult | undefined): string {
  if (!result?.verdict || result.verdict === 'JE' || result.score === null)
    return formatJson({ output: NO_SCORE, ...DISPLAY });
  const { verdict, score, maxScore } = result;
  const output = [
    `${verdictText(verdict)}: ${result.publicOnly ? ONLY_PUBLIC : `${score} of ${maxScore} points`}.`,
    ...findingsOf(result),
  ];
  return formatJson({ score, output: output.join('\n'), ...DISPLAY, tests: testsOf(result) });
}

function problemLines(result: VisibleResult, file: string, { rawScore, maxScore }: ProblemMark): string[] {
  const { status, verdict, received = [] } = result;
  if (status === 'left-out' || status === 'no-solution')
    return [
      `No program was found${file === '*' ? '' : ` whose name matches ${file}`}. What arrived: ${listed(received, 20) || 'nothing'}.`,
    ].map(visible);
  if (!verdict || result.score === null) return [WHY_NO_SCORE[status] ?? NO_SCORE];
  const groups = testsOf(result).map(({ name, score, max_score: most, output }) =>
    [most > 0 ? `${name}: ${score} of ${most}` : name, ...indent(output.split('\n'))].join('\n'),
  );
  const isScaled = groups.length > 0 && !result.publicOnly && result.maxScore !== maxScore;
  return [
    `${verdictText(verdict)}: ${result.publicOnly ? ONLY_PUBLIC : `${rawScore} of ${maxScore} points`}.`,
    ...findingsOf(result),
    ...(isScaled ? [`The ${result.maxScore} points below are scaled to ${maxScore}.`] : []),
    ...groups,
  ];
}

/** A test for each problem. With no total, Gradescope would add up the tests, so then they are only told as text. */
function formatAssignment({ results, parts = [] }: StudentView, mark: VisibleMark): string {
  const { score } = mark;
  const hasTotal = score !== null;
  const tests = results.map((result, index) => {
    const { title, file } = parts[index] as JudgedPart;
    const points = mark.problems[index] as ProblemMark;
    // The answer may be among the files that no problem took.
    const isInDoubt = !hasTotal && result.status === 'left-out';
    return {
      name: visible(title),
      score: points.rawScore,
      max_score: points.maxScore,
      status: result.verdict === 'AC' ? 'passed' : 'failed',
      output: [...problemLines(result, file, points), ...(isInDoubt ? [RENAME] : [])].join('\n'),
    };
  });
  const whyNoTotal = results.some(({ publicOnly }) => publicOnly) ? `There is no score: ${ONLY_PUBLIC}.` : NO_TOTAL;
  const output = [
    hasTotal ? `${score} of ${judgedPoints(parts)} points.` : whyNoTotal,
    ...parts
      .filter(({ marks }) => marks === 'person')
      .map(({ title, points }) =>
        visible(
          `Not counted here: ${title} (${plural(points, 'point')}), which a person marks with Gradescope's rubric.`,
        ),
      ),
  ].join('\n');
  if (hasTotal) return formatJson({ score, output, ...DISPLAY, tests });
  const told = tests.map((test) => [test.name, ...indent(test.output.split('\n'))].join('\n'));
  return formatJson({ output: [output, ...told].join('\n\n'), ...DISPLAY });
}

/** The results.json for one solution, or one student's assignment. What was not judged gets no score, never a 0. */
export function formatGradescope(view: StudentView): string {
  return view.mark && view.parts ? formatAssignment(view, view.mark) : formatSolution(view.results[0]);
}
