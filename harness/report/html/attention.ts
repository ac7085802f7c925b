import { groupBy } from '../../model/collections.ts';
import { type AnyReport, STATUS_NAMES, type StudentResult, settledIn, studentLabel } from '../../model/grade.ts';
import type { ProblemCheck } from '../../model/report.ts';
import { clip } from '../../model/text.ts';
import { cutShortText, huntText } from '../hunt-summary.ts';
import { changeTexts, replacementTexts, resultsToLookAt } from '../marks.ts';
import { weaknessesOf } from '../strength.ts';
import { capitalised } from './labels.ts';
import { type Content, html, type Markup } from './markup.ts';
import { teacherNotes } from './notes.ts';
import { type Entry, nameOf } from './statistics.ts';

/** A longer list starts folded, so that it does not push the grid off the screen. */
const MOST_UNFOLDED = 4;

const { 'compile-error': compileError, ...OTHER_STATUSES } = STATUS_NAMES;

/** Each reason to look at a result, the most pressing first. */
const REASONS = {
  ...OTHER_STATUSES,
  'compile-error': compileError,
  unexpected: 'not the expected verdict',
  counterexample: 'full marks, but wrong on another input',
  note: 'graded with a note',
};

function reasonFor(entry: Entry, isOpen: boolean, isSettled: boolean): keyof typeof REASONS | undefined {
  if ('status' in entry && (entry.score === null || entry.status === 'left-out'))
    return isOpen ? entry.status : undefined;
  if ('status' in entry && entry.status === 'compile-error') return isSettled ? undefined : entry.status;
  if (entry.verdict === 'JE') return 'judge-error';
  if (entry.expected && entry.expected !== entry.verdict) return 'unexpected';
  if (entry.counterexample && entry.verdict === 'AC') return 'counterexample';
  return isOpen ? 'note' : undefined;
}

function item(entry: Entry, facts: (string | false | undefined)[]): Markup {
  const text = clip(facts.filter(Boolean).join(' '), 300);
  return html`<button type="button" class="link" data-open="${entry.subject.index}" data-problem="${entry.problem}"><bdi>${nameOf(entry)}</bdi></button> <span class="muted">${text}</span>`;
}

function entryItem(entry: Entry, problem?: string): Markup {
  const { verdict, expected, diagnostics = [], cases } = entry;
  const judgeFault = verdict === 'JE' && (diagnostics[0] ?? cases.find((each) => each.verdict === 'JE'))?.message;
  // The options stay out of the clipped text, since half of one is no use.
  const { sentences, options } = teacherNotes('status' in entry ? entry : {});
  const [first] = verdict === 'CE' ? diagnostics : [];
  const facts = [
    problem && `${problem}.`,
    judgeFault,
    first?.location && `${first.location.file}:${first.location.line}:`,
    first?.message.split('\n')[0],
    expected && expected !== verdict && `Got ${verdict}, expected ${expected}.`,
    ...sentences,
  ];
  return html`${item(entry, facts)}${options}`;
}

function weaknessLists({ strength = [] }: AnyReport): [string, Content[]][] {
  const all = strength.flatMap((each) =>
    weaknessesOf(each).map((weakness) => ({ ...weakness, problem: each.problem })),
  );
  return Array.from(
    groupBy(all, ({ heading }) => heading),
    ([heading, alike]) => [
      heading,
      alike.map(
        ({ problem, text, code }) =>
          html`${strength.length > 1 && `${problem}, `}${text}${code && html`<br><code class="muted">${code}</code>`}`,
      ),
    ],
  );
}

export function attentionPanel(entries: Entry[], report: AnyReport): Content {
  const grades = report.command === 'grade' ? report : undefined;
  const toLookAt = grades ? resultsToLookAt(entries as (Entry & StudentResult)[], grades) : [];
  const open = new Map<Entry, string | undefined>(toLookAt.map(({ result, problem }) => [result, problem]));
  const isSettled = settledIn(grades ?? {});
  const reasons = new Map(
    entries.map((entry) => [entry, reasonFor(entry, open.has(entry), 'status' in entry && isSettled(entry))]),
  );
  const problemOf = (entry: Entry): string | undefined =>
    open.has(entry) ? open.get(entry) : grades?.assignment && entry.problem;
  const lists: [string, Content[]][] = [
    ...Object.entries(REASONS).map(([reason, heading]): [string, Content[]] => [
      capitalised(heading),
      entries.filter((entry) => reasons.get(entry) === reason).map((entry) => entryItem(entry, problemOf(entry))),
    ]),
    [
      'Hunt cut short',
      entries.flatMap((entry) => {
        const text = grades && cutShortText(grades, entry as StudentResult);
        return text ? [item(entry, [grades.assignment && `${entry.problem}.`, text])] : [];
      }),
    ],
    [
      'Times and adjustments',
      (grades?.students ?? []).flatMap((mark) => mark.notes.map((note) => `${studentLabel(mark)}: ${note}`)),
    ],
    ...weaknessLists(report),
    ['Changed since the last run', grades ? changeTexts(grades) : []],
    ['Would differ if graded at the deadline', grades ? changeTexts(grades, grades.changesAtDeadline ?? []) : []],
    ['Marks that the upload replaces', grades ? replacementTexts(grades) : []],
    ['Warnings', grades?.warnings ?? []],
  ];
  const filled = lists.filter(([, items]) => items.length > 0);
  if (filled.length === 0) return undefined;
  const isShort = filled.flatMap(([, items]) => items).length <= MOST_UNFOLDED;
  const shown = filled.map(
    ([heading, items]) => html`<details${isShort && html` open`}>
      <summary>${heading} <b>${items.length}</b></summary>
      <ul data-walk="${heading}">${items.map((each) => html`<li>${each}</li>`)}</ul>
    </details>`,
  );
  return html`<section class="panel attention flow"><h2>Needs your attention</h2><div class="flow">${shown}</div></section>`;
}

export function notices(report: AnyReport): Content {
  const { interrupted, results } = report;
  const hunt = report.command === 'grade' && huntText(report);
  const unconfined = results.filter(({ sandbox, cases }) => cases.length > 0 && !sandbox.confined);
  return [
    interrupted && html`<p class="notice"><b>Interrupted.</b> These are the results so far.</p>`,
    unconfined.length > 0 &&
      html`<p class="notice"><b>Not confined.</b> The programs ran without a sandbox that stops them from reading the answers or other files.</p>`,
    hunt && html`<p class="muted">${hunt}</p>`,
  ];
}

export function checksPanel(checks: ProblemCheck[]): Content {
  if (checks.length === 0) return undefined;
  const items = checks.map(({ name, summary, faults, skipped }) => {
    const [kind, word] = skipped ? ['JE', 'not checked'] : faults.length > 0 ? ['WA', 'failed'] : ['AC', 'passed'];
    return html`<li><span class="badge ${kind}">${word}</span> ${name} <span class="muted">${summary}</span>
      ${faults.map((fault) => html`<p>${fault}</p>`)}</li>`;
  });
  return html`<section class="panel checks"><h2>Checks on the problem</h2><ul class="flow">${items}</ul></section>`;
}
