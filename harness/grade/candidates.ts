// What a teacher needs to settle a submission in which several files could be the entry.
import type { SourceFile } from '../compile/source.ts';
import { CHOOSE_ENTRY, entryOption } from '../model/grade.ts';
import type { StudentSubmission } from './intake/submission.ts';

const MOST_SHOWN = 20;

export function entryNotes(studentId: string, candidates: string[], problem?: string): string[] {
  const rest = candidates.length - MOST_SHOWN;
  return [
    CHOOSE_ENTRY,
    ...candidates.slice(0, MOST_SHOWN).map((file) => entryOption(studentId, file, problem)),
    ...(rest > 0 ? [`And likewise for ${rest} more.`] : []),
  ];
}

export function candidateFiles({ project }: StudentSubmission, candidates: string[]): SourceFile[] {
  return candidates
    .slice(0, MOST_SHOWN)
    .flatMap((candidate) => project?.files.find(({ path, isTooLarge }) => path === candidate && !isTooLarge) ?? []);
}
