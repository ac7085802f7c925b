import { posix } from 'node:path';
import type { Languages } from '../../compile/languages.ts';
import type { Source } from '../../compile/source.ts';
import { byName } from '../../model/text.ts';
import type { EntryChoices } from './entry-choices.ts';
import { gatherFiles, type OwnFile, Unreadable } from './gather.ts';
import type { HandIn } from './hand-in.ts';
import { isOtherArchive } from './item.ts';
import { type LoadedFile, loadSourceFiles } from './load.ts';
import { countLabelled } from './naming.ts';
import { undoUploadSuffixes } from './resubmission.ts';
import type { Submission } from './submission.ts';
import { type Unpacked, withUnpacked } from './unpacked.ts';

const MAX_NOTES = 10;

type Found = Pick<Submission, 'status' | 'source' | 'candidates'>;

function listed(paths: string[]): string {
  return paths.toSorted(byName).slice(0, 5).join(', ') + (paths.length > 5 ? ` and ${paths.length - 5} more` : '');
}

/** Such as one section's download beside another's, which would otherwise get one grade between all its students. */
function isWholeClass(files: OwnFile[]): boolean {
  const isLabelled = (name: string): boolean => countLabelled([name]) > 0;
  const labels = files.flatMap(({ path }) => path.split('/').find(isLabelled) ?? []);
  return labels.length > files.length / 2 && countLabelled(labels) > 1;
}

/** Programs that lost to the entry. A compiled copy of a graded file is not worth a note. */
function passedOver(unpacked: Unpacked, source: Source, scripts: LoadedFile[]): string[] {
  const used = new Set(source.files.map(({ path }) => posix.parse(path).name));
  const isUsed = (path: string): boolean => used.has(posix.parse(path).name);
  if (scripts.every(({ path }) => isUsed(path))) return [];
  for (const { path, bytes } of scripts) if (isUsed(path) || !bytes) unpacked.remove(path);
  return unpacked.candidates();
}

async function findSource(
  { student, account, items }: HandIn,
  choices: EntryChoices,
  notes: string[],
  languages: Languages,
): Promise<Found> {
  const all = await gatherFiles(items, notes, languages);
  if (!account && isWholeClass(all)) throw new Unreadable("This is a whole class's download. Grade it by itself.");
  const loaded = await loadSourceFiles(all, languages);
  const { files, rivals } = account?.platform === 'canvas' ? undoUploadSuffixes(loaded) : { files: loaded, rivals: [] };
  const scripts = files.filter(({ path }) => languages.isRunnable(path));
  const nothing = (): Found => {
    if (all.some(({ path }) => isOtherArchive(path))) return { status: 'unreadable' };
    notes.push(all.length > 0 ? `No program among ${listed(all.map(({ path }) => path))}.` : 'No files to grade.');
    return { status: 'no-solution' };
  };
  if (!scripts[0]) return nothing();
  // A lone file is the program whatever it is called: `j.d.ts` may be someone's initials.
  const lone = all.length === 1 && scripts[0].isLoose ? [scripts[0].path] : undefined;
  const chosen = choices.pick(student.id, scripts);

  return withUnpacked(files, languages, (unpacked): Found => {
    const candidates = (chosen?.paths ?? lone ?? unpacked.candidates()).sort(byName);
    const [entry, ...others] = candidates;
    if (!entry) return nothing();
    if (others.length > 0) return { status: 'ambiguous', candidates };
    const source = unpacked.collect(student.id, entry);
    const doubtful = rivals.filter((paths) => source.files.some(({ path }) => paths.includes(path)));
    for (const paths of doubtful) notes.push(`${listed(paths)} may be versions of one file.`);
    if (doubtful.length > 0 && !chosen?.isPersonal) {
      return {
        status: 'ambiguous',
        candidates: doubtful.find((paths) => paths.includes(entry))?.sort(byName) ?? [entry],
      };
    }
    const unused = chosen ? [] : passedOver(unpacked, source, scripts);
    if (unused.length > 0) notes.push(`${entry} was graded, not ${listed(unused)}.`);
    return { source };
  });
}

export async function readSubmission(handIn: HandIn, choices: EntryChoices, languages: Languages): Promise<Submission> {
  const notes = [...handIn.notes];
  const finding = await findSource(handIn, choices, notes, languages).catch((error: unknown): Found => {
    if (!(error instanceof Unreadable)) throw error;
    notes.unshift(error.message);
    return { status: 'unreadable' };
  });
  if (notes.length > MAX_NOTES) notes.splice(MAX_NOTES, Infinity, `And ${notes.length - MAX_NOTES} more.`);
  return { student: handIn.student, ...(handIn.account && { account: handIn.account }), ...finding, notes };
}
