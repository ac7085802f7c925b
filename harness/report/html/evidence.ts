import type { CallEvidence, Counterexample, Difference, MarkedLine } from '../../model/result.ts';
import { argumentsLine } from '../arguments.ts';
import type { ShownCase } from '../student/whole-input.ts';
import { transcriptLines } from '../transcript.ts';
import { type Content, html, type Markup, verbatim } from './markup.ts';

const DIFF_SIGNS = { same: ' ', expected: '−', actual: '+' };

function field(label: string, content: Content): Content {
  return content ? html`<dt>${label}</dt><dd>${content}</dd>` : undefined;
}

function block(text: string | undefined): Content {
  if (text === undefined) return undefined;
  return html`<pre><code>${text === '' ? html`<i>empty</i>` : verbatim(text.replace(/\n$/, ''))}</code></pre>`;
}

function markedLine(line: MarkedLine | null, side: 'expected' | 'actual'): Markup {
  if (!line) return html`<pre class="${side}"><i>end of output</i></pre>`;
  const { before, marked, after } = line;
  if (before + marked + after === '') return html`<pre class="${side}"><i>empty line</i></pre>`;
  const dotted = marked.replace(/^ +| +$/g, (spaces) => '·'.repeat(spaces.length));
  return html`<pre class="${side}">${verbatim(before, '')}<mark>${verbatim(dotted, '')}</mark>${verbatim(after, '')}</pre>`;
}

function differenceFields({ line, query, expected, actual, diff }: Difference): Content {
  const addsSomething = diff.length > Number(expected !== null) + Number(actual !== null);
  const lines = diff.map(({ kind, text }) => html`<span class="${kind}">${DIFF_SIGNS[kind]} ${verbatim(text)}</span>`);
  return [
    field(`Input line ${line}`, block(query)),
    field(`Expected, line ${line}`, markedLine(expected, 'expected')),
    field('Got', markedLine(actual, 'actual')),
    field('− expected, + got', addsSomething && html`<pre class="diff">${lines}</pre>`),
  ];
}

function callFields({ text, expected, actual, difference }: CallEvidence): Content {
  return [
    field('Call', block(text)),
    field('Expected', expected && html`<pre class="expected">${verbatim(expected)}</pre>`),
    field('Got', actual && html`<pre class="actual">${verbatim(actual)}</pre>`),
    field('Differs', block(difference)),
  ];
}

function inputFields({ input, difference, firstWrong, call, wholeInput }: Partial<ShownCase>): Content[] {
  const query = (difference ?? firstWrong)?.query;
  return [
    field('First wrong', firstWrong && `Line ${firstWrong.line} of the output`),
    field(`Input line ${firstWrong?.line}`, block(firstWrong?.query)),
    field('Input', !call && (query === undefined || (firstWrong && !wholeInput && input !== query)) && block(input)),
    field(
      'Whole input',
      wholeInput && html`<a download="input.txt" href="data:text/plain;base64,${wholeInput}">Save it as input.txt</a>`,
    ),
  ];
}

/** What went wrong in one run, where, and what to try. Nothing if it holds no evidence. */
export function evidence(outcome: Partial<ShownCase>, extraFields?: Content): Markup | undefined {
  const { message, location, difference, call, stderr, hints = [], refused = [] } = outcome;
  const where = location && html`<code>${location.file}:${location.line}</code>${block(location.code || undefined)}`;
  const fields = [
    field('Problem', message && html`<p class="message">${verbatim(message)}</p>`),
    field('At', where),
    field('Details', block(outcome.details)),
    field('Arguments', outcome.args && block(argumentsLine(outcome.args))),
    field('Files', outcome.files && block(argumentsLine(outcome.files))),
    call && callFields(call),
    ...inputFields(outcome),
    difference && differenceFields(difference),
    extraFields,
    field('Output', block(outcome.stdout)),
    field('Dialogue', outcome.transcript && block(transcriptLines(outcome.transcript).join('\n'))),
    field('Printed', block(outcome.printed)),
    field('Stderr', block(stderr)),
    field('Not allowed', refused.filter((each) => !message?.includes(each)).join(', ')),
    field('Hint', hints.length > 0 && hints.map((hint) => html`<p class="hint">${hint}</p>`)),
  ];
  return fields.some(Boolean) ? html`<dl class="evidence">${fields}</dl>` : undefined;
}

/** Unlike a stored case, a counterexample cannot be looked up, so its input and answer are shown whole. */
export function counterexampleEvidence(found: Counterexample): Content {
  const { difference, call, input, expected } = found;
  const isCallWhole = call?.expected !== undefined && !`${call.text}${call.expected}`.includes('…');
  const isAnswerShown = isCallWhole || (difference !== undefined && !expected.trimEnd().includes('\n'));
  return evidence({ ...found, difference: difference && { ...difference, query: undefined } }, [
    field('Input', call && !isCallWhole && block(input)),
    field('Right answer', !isAnswerShown && block(expected)),
  ]);
}
