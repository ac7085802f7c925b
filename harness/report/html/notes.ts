import { entryOptionsIn } from '../../model/grade.ts';
import { html, type Markup } from './markup.ts';
import type { ShownResult } from './shown-result.ts';

interface TeacherNotes {
  sentences: string[];
  /** The `--entry` lines, each as code that one click selects. */
  options: Markup[];
}

export function teacherNotes({ notes = [], candidates = [] }: Pick<ShownResult, 'notes' | 'candidates'>): TeacherNotes {
  const options = entryOptionsIn(notes);
  const unnamed = candidates.length > options.length ? [`Possible entry files: ${candidates.join(', ')}.`] : [];
  return {
    sentences: [...unnamed, ...notes.filter((note) => !options.includes(note))],
    options: options.map((option) => html`<pre class="option">${option}</pre>`),
  };
}
