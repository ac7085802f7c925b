import { parseAllDocuments } from 'yaml';
import * as z from 'zod/mini';
import { groupBy } from '../../model/collections.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import { MIB } from '../../model/limits.ts';
import { decodeText } from '../../system/encoding.ts';
import type { FileItem, Item } from '../../system/zip/item.ts';
import type { HandIn } from './hand-in.ts';
import { timingOf } from './hand-in-time.ts';
import { MAX_METADATA_MIB } from './limits.ts';

export const METADATA = 'submission_metadata.yml';

export const isMetadata = (item: Item): item is FileItem => item.kind === 'file' && item.name === METADATA;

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
      `Cannot read ${METADATA}: ${messageOf(error).replace(/[.:]?(\n.*)?$/s, '')}.`,
      'Export the submissions again, or unpack them and delete that file to grade without names.',
    );
  }
}

/** One hand-in for each submitter, so that all of a group get its mark. `rest` is what the metadata does not name. */
export async function gradescopeHandIns(items: Item[]): Promise<{ handIns: HandIn[]; rest: Item[] }> {
  const metadata = items.find(isMetadata);
  if (!metadata) return { handIns: [], rest: items };
  const entries = (await readEntries(metadata)).filter(([, entry]) => entry[':submitters'].length > 0);
  const itemsByName = groupBy(items, ({ name }) => name);
  const handIns = entries.flatMap(([key, { ':submitters': submitters, ':created_at': time }]) =>
    submitters.map(({ ':name': name, ':sid': sid, ':email': email }): HandIn => {
      const id = (sid || email || name || key).normalize();
      return {
        student: { id, name: name.normalize() || id, late: false },
        account: { platform: 'gradescope', id: sid, ...(email && { email }) },
        ...(submitters.length > 1 && { team: key }),
        items: (itemsByName.get(key) ?? []).map((item) => (item.kind === 'folder' ? { ...item, name: '' } : item)),
        ...timingOf(time, "Gradescope's export"),
      };
    }),
  );
  const named = new Set(entries.map(([key]) => key));
  return { handIns, rest: items.filter((item) => item !== metadata && !named.has(item.name)) };
}
