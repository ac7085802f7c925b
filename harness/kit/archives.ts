import { messageOf } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import { type Item, isOtherArchive } from '../system/zip/item.ts';
import { MAX_UNPACKED_MIB, MAX_ZIP_ENTRIES } from '../system/zip/limits.ts';
import { type Allowance, listZip, openZip } from '../system/zip/zip.ts';
import { isLeftover } from './leftovers.ts';

/** A jar or a document is one too, whatever it is called. */
const ZIP_START = Buffer.from('PK\x03\x04', 'latin1');
const MOST_DEPTH = 4;

/** It says why an archive cannot be shown to hold no secret. */
export class Unchecked extends Error {}

interface Budget extends Allowance {
  bytes: number;
}

function* entriesOf(items: Item[], prefix: string): Generator<[string, Item]> {
  for (const item of items) {
    yield [prefix + item.name, item];
    if (item.kind === 'folder') yield* entriesOf(item.list(), `${prefix}${item.name}/`);
  }
}

async function* within(path: string, content: Buffer, budget: Budget, depth: number): AsyncGenerator<[string, Buffer]> {
  yield [path, content];
  if (isOtherArchive(path)) throw new Unchecked(`only a zip can be looked into, which ${path} is not`);
  if (!content.subarray(0, ZIP_START.length).equals(ZIP_START)) return;
  if (depth >= MOST_DEPTH) throw new Unchecked(`${path} lies in too many zips`);
  const zip = await openZip(content);
  try {
    const items = await listZip(zip, budget, { keepsDotFiles: true, gitTimes: true });
    for (const [inner, item] of entriesOf(items, `${path}/`)) {
      // A document's parts may have any name. A zip of a folder has what lay in that.
      if (/\.zip$/i.test(path) && isLeftover(item.name)) throw new Unchecked(`${inner} is a tool's leftover`);
      if (item.kind === 'folder') continue;
      if (item.kind !== 'file') throw new Unchecked(`${inner} is no plain file`);
      budget.bytes -= item.size;
      if (budget.bytes < 0) throw new Unchecked(`it holds over ${MAX_UNPACKED_MIB} MiB`);
      yield* within(inner, await item.read(), budget, depth + 1);
    }
  } finally {
    zip.close();
  }
}

/** The file itself and, if it is an archive, each file in it. */
export async function* withMembers(path: string, content: Buffer): AsyncGenerator<[string, Buffer]> {
  try {
    yield* within(path, content, { limit: MAX_ZIP_ENTRIES, used: 0, bytes: MAX_UNPACKED_MIB * MIB }, 0);
  } catch (error) {
    throw new Unchecked(messageOf(error));
  }
}
