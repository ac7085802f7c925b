import { InputError } from '../../model/errors.ts';
import { phrase, theOption } from '../../model/phrase.ts';
import { listed } from '../../model/text.ts';
import type { StudentSubmission } from './submission.ts';

type NamedFile = NonNullable<StudentSubmission['files']>[number];

interface EntryChoice {
  /** As the teacher typed it. */
  value: string;
  /** Absent where it is for everyone. */
  studentId?: string;
  path: string;
  isUsed: boolean;
}

function parseChoice(value: string, ids: string[]): EntryChoice {
  const text = value.normalize();
  // An id may itself hold an equals sign.
  const [studentId] = ids.filter((id) => text.startsWith(`${id}=`)).sort((left, right) => right.length - left.length);
  if (studentId === undefined && text.includes('=')) {
    const fix = `Put a student's id before the equals sign, such as ${ids.slice(0, 3).join(', ')}.`;
    throw new InputError('not-found', phrase`${theOption('entries', value)} names no student in this class.`, fix);
  }
  const path = text.slice(studentId === undefined ? 0 : studentId.length + 1);
  return { value, studentId, path: path.replaceAll('\\', '/').replace(/^\.\//, ''), isUsed: false };
}

function matchesOf({ path, studentId }: EntryChoice, scripts: NamedFile[]): string[] {
  // Windows and macOS do not mind the letter case, so students do not either.
  const isExact = scripts.some((file) => `/${file.path}`.endsWith(`/${path}`));
  const spelt = (text = ''): string => (isExact ? text : text.toLowerCase());
  const exact = scripts.filter((file) => [file.path, file.downloadedAs].map(spelt).includes(spelt(path)));
  const below = scripts.filter((file) => spelt(file.path).endsWith(`/${spelt(path)}`));
  return (studentId !== undefined && exact.length > 0 ? exact : [...exact, ...below]).map((file) => file.path);
}

/** The teacher's `--entry` values. */
export class EntryChoices {
  readonly #choices: EntryChoice[];

  constructor(values: string[], ids: string[]) {
    this.#choices = values.map((value) => parseChoice(value, ids));
  }

  /** The files that the teacher points at: by a choice for this student, or else by the first name that they have. */
  pick(studentId: string, scripts: NamedFile[]): { paths: string[]; isPersonal: boolean } | undefined {
    const fitting = this.#choices
      .filter((choice) => (choice.studentId ?? studentId) === studentId)
      .map((choice) => ({ choice, paths: matchesOf(choice, scripts), isPersonal: choice.studentId !== undefined }))
      .filter(({ paths }) => paths.length > 0);
    for (const { choice } of fitting) choice.isUsed = true;
    return fitting.findLast(({ isPersonal }) => isPersonal) ?? fitting[0];
  }

  /** What everyone was expected to have, if anything. */
  get common(): string | undefined {
    return (
      this.#choices
        .filter(({ studentId }) => studentId === undefined)
        .map(({ path }) => path)
        .join(' or ') || undefined
    );
  }

  /** A misspelt choice must not pass for a settled one. */
  checkAllUsed(submissions: StudentSubmission[]): void {
    const unused = this.#choices.find(({ isUsed }) => !isUsed);
    if (!unused) return;
    const owner = submissions.find(({ student }) => student.id === unused.studentId);
    const paths = owner?.scripts;
    const fix = paths ? `Choose from ${listed(paths, 20)}.` : owner?.notes.join(' ') || 'Check the name of the file.';
    throw new InputError(
      'not-found',
      phrase`${theOption('entries', unused.value)} matches no source file${owner ? ' of that student' : ''}.`,
      fix,
    );
  }
}
