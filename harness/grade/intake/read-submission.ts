import type { Languages } from '../../compile/languages/table.ts';
import { InputError } from '../../model/errors.ts';
import { setAsideNote } from '../../model/grade.ts';
import { theOption } from '../../model/phrase.ts';
import type { SetAside } from '../../model/result.ts';
import { listed } from '../../model/text.ts';
import { type ListedFile, loadFiles } from '../../project/project.ts';
import { isOtherArchive, type ListingRules } from '../../system/zip/item.ts';
import { PLATFORMS, platformCalled } from '../platforms/table.ts';
import type { EntryChoices } from './entry-choices.ts';
import { gatherFiles, type Repository, readOrRefuse, type StudentFile, UnreadableWork } from './gather-files.ts';
import { readClones } from './git-time.ts';
import type { HandIn } from './hand-in.ts';
import { countLabelled } from './labels.ts';
import type { ClassLayout } from './layout.ts';
import type { StudentSubmission } from './submission.ts';
import { undoUploadSuffixes } from './upload-suffixes.ts';

const MAX_NOTES = 10;

type FoundWork = Omit<StudentSubmission, 'student' | 'account' | 'notes'>;

/** Such as one section's download beside another's, which would otherwise get one grade between all its students. */
function isWholeClass(files: StudentFile[]): boolean {
  const isLabelled = (name: string): boolean => countLabelled([name]) > 0;
  const labels = files.flatMap(({ path }) => path.split('/').find(isLabelled) ?? []);
  const isExport = PLATFORMS.some(
    ({ manifest }) =>
      files.some(({ item }) => item.name === manifest?.fileName) &&
      files.some(({ path }) =>
        path
          .split('/')
          .slice(0, -1)
          .some((folder) => manifest?.folderName.test(folder)),
      ),
  );
  return isExport || (labels.length > files.length / 2 && countLabelled(labels) > 1);
}

function listedOf({ path, item }: StudentFile): ListedFile {
  return { key: path, path, size: item.size, read: () => readOrRefuse(path, item.read) };
}

async function findProject(
  { student, account }: HandIn,
  { files: all, skipped }: { files: StudentFile[]; skipped: SetAside[] },
  { choices, languages, layout, signal }: IntakeOptions,
  notes: string[],
): Promise<FoundWork> {
  if (!account && layout !== 'plain' && isWholeClass(all)) {
    throw new UnreadableWork(
      `This is a whole class's download. Grade it by itself, or give ${theOption('layout', 'plain')} if it is not.`,
    );
  }
  const load = (files: StudentFile[]): ReturnType<typeof loadFiles> =>
    loadFiles(files.map(listedOf), languages, undefined, signal);
  const withoutSuffix = platformCalled(account?.platform)?.labels?.withoutUploadSuffix;
  const code = withoutSuffix && all.length > 1 ? (await load(all)).files.map(({ raw }) => raw).join('\n') : '';
  const { files, rivals } = withoutSuffix ? undoUploadSuffixes(all, code, withoutSuffix) : { files: all, rivals: [] };
  const scripts = files.filter(({ path }) => languages.isRunnable(path));
  const arrived = files.map(({ path, downloadedAs }) => ({ path, downloadedAs }));
  if (scripts.length === 0) {
    if (all.some(({ path }) => isOtherArchive(path))) return { status: 'unreadable', files: arrived };
    notes.push(
      all.length > 0 ? `No program among ${listed(all.map(({ path }) => path))}.` : 'No files to grade.',
      ...setAsideNote(skipped),
    );
    return { status: 'no-solution', files: arrived };
  }
  const chosen = choices.pick(student.id, scripts);
  const loaded = await load(files);
  // A file that is named for its student cannot be named for the problem as well.
  const isNamedForStudent = !account && scripts.length === 1 && scripts[0]?.isLoose;
  return {
    project: { name: student.id, files: loaded.files, skipped: [...skipped, ...loaded.skipped], named: chosen?.paths },
    files: arrived,
    scripts: scripts.map(({ path }) => path),
    versions: chosen?.isPersonal ? [] : rivals,
    missingEntry: chosen || isNamedForStudent ? undefined : choices.common,
  };
}

export interface IntakeOptions extends ListingRules {
  layout?: ClassLayout;
  choices: EntryChoices;
  /** Where to copy git histories to. Without it, none is read. */
  historyFolder?: string;
  languages: Languages;
  signal?: AbortSignal;
}

export async function readSubmission(handIn: HandIn, intake: IntakeOptions): Promise<StudentSubmission> {
  const notes = [...handIn.notes];
  let repositories: Repository[] | undefined;
  const find = async (): Promise<FoundWork> => {
    const gathered = await gatherFiles(handIn.items, notes, intake);
    repositories = gathered.repositories;
    return findProject(handIn, gathered, intake, notes);
  };
  const finding = await find().catch((error: unknown): FoundWork => {
    if (intake.signal?.aborted || !(error instanceof UnreadableWork || error instanceof InputError)) throw error;
    notes.unshift(error.message);
    return { status: 'unreadable' };
  });
  if (notes.length > MAX_NOTES) notes.splice(MAX_NOTES, Infinity, `And ${notes.length - MAX_NOTES} more.`);
  const { items, ...particulars } = handIn;
  const submission = { ...particulars, ...finding, notes };
  if (!intake.historyFolder || !repositories) return submission;
  const { clones, ...timing } = await readClones(repositories, intake.historyFolder);
  const versioned = { ...submission, clones, fileNotes: notes.filter((note) => !handIn.notes.includes(note)) };
  return handIn.submitted ? versioned : { ...versioned, ...timing, notes: [...notes, ...timing.notes] };
}
