import type { ChalkInstance } from 'chalk';
import stringWidth from 'string-width';
import { type GradeReport, needsALook, STATUS_NAMES, type StudentResult, studentLabel } from '../model/grade.ts';
import { roundPoints } from '../model/score.ts';
import { clip, plural } from '../model/text.ts';
import { counterexampleLines } from './counterexample.ts';
import { shellWord, visible } from './plain-text.ts';
import { indent, mark } from './terminal.ts';

const NAME_WIDTH = 34;

function nameOf({ student }: StudentResult): string {
  return visible(clip(studentLabel(student), 80));
}

function padded(result: StudentResult): string {
  return nameOf(result) + ' '.repeat(Math.max(0, NAME_WIDTH - stringWidth(nameOf(result))));
}

export function studentLine(paint: ChalkInstance, result: StudentResult): string {
  const { verdict, score, maxScore, student } = result;
  const colour = verdict === 'AC' ? paint.green : paint.red;
  const points = (score === null ? 'no score' : `${score}/${maxScore}`).padStart(10);
  return `${mark(paint, verdict === 'AC')} ${colour.bold((verdict ?? '').padEnd(3))} ${padded(result)} ${points}${student.late ? paint.yellow('  late') : ''}`;
}

function attentionLines(paint: ChalkInstance, result: StudentResult): string[] {
  const { status, notes, candidates = [], diagnostics = [], student } = result;
  const causes =
    status === 'judge-error'
      ? [...diagnostics, ...result.cases.filter(({ verdict }) => verdict === 'JE')].slice(0, 1)
      : [];
  const details = [
    ...notes,
    ...causes.map(({ message = '' }) => message),
    ...candidates.map((file) => `--entry ${shellWord(`${student.id}=${file}`)}`),
  ];
  return [
    `${paint.yellow('!')} ${padded(result)} ${result.score === null ? STATUS_NAMES[status] : ''}`.trimEnd(),
    ...indent(indent(details.map(visible))),
  ];
}

function huntLines(paint: ChalkInstance, results: StudentResult[]): string[] {
  const hunted = results.filter(({ huntedInputs }) => huntedInputs !== undefined);
  const caught = hunted.flatMap((result) =>
    result.counterexample
      ? [
          [
            `${nameOf(result)}: ${result.counterexample.verdict}`,
            ...indent(counterexampleLines(paint, result.counterexample)),
          ],
        ]
      : [],
  );
  const heading = `The hunt broke ${caught.length} of ${plural(hunted.length, 'full-marks submission')}. No grade was changed.`;
  return hunted.length > 0 ? ['', paint.bold(heading), ...indent(caught.flat())] : [];
}

/** What is left for the teacher to do, and the class in one line. */
export function classSummaryLines(paint: ChalkInstance, { results, warnings, runs }: GradeReport): string[] {
  const scores = results.flatMap(({ score }) => score ?? []);
  const toLookAt = results.filter((result) => result.status !== 'not-judged' && needsALook(result));
  const attention = [
    ...toLookAt.flatMap((result) => attentionLines(paint, result)),
    ...warnings.map((warning) => `${paint.yellow('!')} ${visible(warning)}`),
  ];
  const mean =
    scores.length > 0 ? `, mean ${roundPoints(scores.reduce((sum, score) => sum + score) / scores.length)}` : '';
  return [
    ...(attention.length > 0 ? ['', paint.bold('For you to look at'), ...attention] : []),
    ...huntLines(paint, results),
    '',
    `${scores.length} of ${plural(results.length, 'student')} graded${mean}.  ${paint.dim(`${plural(runs.fresh, 'case')} run, ${runs.cached} from the cache`)}`,
  ];
}
