import { messageOf } from '../model/errors.ts';
import { MIB } from '../model/limits.ts';
import { type Item, isOtherArchive } from '../system/zip/item.ts';
import { MAX_UNPACKED_MIB, MAX_ZIP_ENTRIES } from '../system/zip/limits.ts';
import { type Allowance, listZip, openZip } from '../system/zip/zip.ts';
import { isLeftover } from './leftovers.ts';

const MOST_DEPTH = 4;
/** How other archives start, in hex. */
const SIGNATURES = {
  tar: /^.{514}7573746172(00|2020)/,
  gzip: /^1f8b08/,
  compress: /^1f9d/,
  bzip2: /^425a683.314159265359/,
  xz: /^fd377a585a00/,
  lzma: /^5d0000.{4}ffffffff/,
  lzip: /^4c5a495001/,
  lz4: /^04224d18/,
  zstd: /^28b52ffd/,
  '7z': /^377abcaf271c/,
  rar: /^526172211a07/,
  cab: /^4d53434600000000/,
  cpio: /^30373037303[127](3.|[46][1-6]){70}/,
  'git bundle': /^2320763[23]206769742062756e646c65/,
};
const ZIP_END_BYTES = 22;

/** A jar or a document is one too, whatever it is called. A zip is read from its end, so it may follow another file. */
function isZip(content: Buffer): boolean {
  const end = content.lastIndexOf('PK\x05\x06', -ZIP_END_BYTES, 'latin1');
  const isAtEnd = end >= 0 && end + ZIP_END_BYTES + content.readUInt16LE(end + ZIP_END_BYTES - 2) === content.length;
  return isAtEnd || content.toString('latin1', 0, 4) === 'PK\x03\x04';
}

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
  const start = content.toString('hex', 0, 512);
  if (isOtherArchive(path) || Object.values(SIGNATURES).some((each) => each.test(start)))
    throw new Unchecked(`only a zip can be looked into, which ${path} is not`);
  if (!isZip(content)) return;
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
