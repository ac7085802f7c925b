import { entryOption, type StudentResult } from '../../model/grade.ts';
import { html, type Markup } from './markup.ts';

interface TeacherNotes {
  sentences: string[];
  /** The `--entry` lines, each as code that one click selects. */
  options: Markup[];
}

export function teacherNotes({
  student,
  problem,
  notes = [],
  candidates = [],
}: Partial<Pick<StudentResult, 'student' | 'problem' | 'notes' | 'candidates'>>): TeacherNotes {
  // Only an assignment's options name the problem, and the notes have only the first few.
  const options = candidates
    .flatMap((file) => (student ? [entryOption(student.id, file), entryOption(student.id, file, problem)] : []))
    .filter((option) => notes.includes(option));
  const unnamed = candidates.length > options.length ? [`Possible entry files: ${candidates.join(', ')}.`] : [];
  return {
    sentences: [...unnamed, ...notes.filter((note) => !options.includes(note))],
    options: options.map((option) => html`<pre class="option">${option}</pre>`),
  };
}
