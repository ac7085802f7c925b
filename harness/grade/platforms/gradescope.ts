// Gradescope's export has a folder for each submission, and one file that says whose each is.
import { parseAllDocuments } from 'yaml';
import * as z from 'zod/mini';
import { groupBy } from '../../model/collections.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { decodeText } from '../../system/encoding.ts';
import type { FileItem, Item } from '../../system/zip/item.ts';
import type { HandIn } from '../intake/hand-in.ts';
import { timingOf } from '../intake/hand-in-time.ts';
import type { StudentSubmission } from '../intake/submission.ts';
import type { RosterStudent } from '../roster/roster.ts';
import { firstFound, indexByIds, type RosterIndex } from '../roster/roster-index.ts';
import type { Platform } from './platform.ts';

const ID = 'gradescope';
const METADATA = 'submission_metadata.yml';
const MAX_METADATA_MIB = 32;

const text = z.catch(z.string().check(z.trim()), '');
/** Ruby writes its symbols with a colon in front. */
const ENTRY = z.object({
  ':submitters': z.array(z.object({ ':name': text, ':sid': text, ':email': text })),
  ':created_at': text,
});

/** By the name of each submission's folder or file. */
async function readEntries(file: FileItem): Promise<[string, z.infer<typeof ENTRY>][]> {
  try {
    if (file.size > MAX_METADATA_MIB * MIB) throw new Error(`it is larger than ${MAX_METADATA_MIB} MiB`);
    // Every value stays text, so an id keeps its zeros. An autograder's output can end a document midway.
    const options = { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' } as const;
    return parseAllDocuments(decodeText(await file.read()), options).flatMap((document) => {
      if (document.errors[0]) throw document.errors[0];
      const entries = z.record(z.string(), ENTRY).safeParse(document.toJS() || {});
      if (!entries.success) throw new Error('it does not list :submitters for each submission');
      return Object.entries(entries.data);
    });
  } catch (error) {
    throw new InputError(
      'bad-file',
      `Cannot read ${METADATA}: ${messageOf(error).replace(/[.:]?(\n.*)?$/s, '')}.`,
      'Export the submissions again, or unpack them and delete that file to grade without names.',
    );
  }
}

/** One hand-in for each submitter, so that all of a group get its mark. `rest` is what the metadata does not name. */
async function readExport(metadata: FileItem, items: Item[]): Promise<{ handIns: HandIn[]; rest: Item[] }> {
  const entries = (await readEntries(metadata)).filter(([, entry]) => entry[':submitters'].length > 0);
  const itemsByName = groupBy(items, ({ name }) => name);
  const handIns = entries.flatMap(([key, { ':submitters': submitters, ':created_at': time }]) =>
    submitters.map(({ ':name': name, ':sid': sid, ':email': email }): HandIn => {
      const id = (sid || email || name || key).normalize();
      return {
        student: { id, name: name.normalize() || id, late: false },
        account: { platform: ID, id: sid, ...(email && { email }) },
        ...(submitters.length > 1 && { team: key }),
        items: (itemsByName.get(key) ?? []).map((item) => (item.kind === 'folder' ? { ...item, name: '' } : item)),
        ...timingOf(time, "Gradescope's export"),
      };
    }),
  );
  const named = new Set(entries.map(([key]) => key));
  return { handIns, rest: items.filter((item) => item !== metadata && !named.has(item.name)) };
}

/** Gradescope has the school's own number for a student, which is not another platform's. */
function rowFinder(
  { roster, hasPlatformNumbers, byLogin, byName }: RosterIndex,
  submissions: StudentSubmission[],
): (submission: StudentSubmission) => RosterStudent[] {
  const numbersOf = ({ id, numbers }: RosterStudent): string[] => (!roster.platform && id ? [id, ...numbers] : numbers);
  const byNumber = indexByIds(roster.students, numbersOf);
  const bySid = hasPlatformNumbers ? indexByIds(roster.students, ({ logins }) => logins) : byLogin;
  const hasSids = submissions.some(({ account }) => byNumber(account?.id ?? '').length > 0);
  return ({ student, account }) => {
    const sid = account?.id ?? '';
    const rows = new Set([...bySid(sid), ...byLogin(account?.email ?? '')]);
    // Where the two number students alike, a namesake under another number is another person.
    const namesakes = byName(student.name).filter((row) => !(sid && hasSids && numbersOf(row).length > 0));
    return firstFound([...rows], namesakes);
  };
}

export const gradescope: Platform<typeof ID> = {
  id: ID,
  name: 'Gradescope',
  manifest: { fileName: METADATA, folderName: /^submission_\d+$/, handIns: readExport },
  rowFinder,
};
