import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { folderWith } from './cli.ts';

/** A zip entry that is a symbolic link. */
export const linkTo = (target) => ({ content: target, options: { mode: 0o120777 } });

/**
 * The bytes of a zip, from an object or from pairs of path and content. A content may be `{ content, options, tamper }`,
 * where `tamper` edits the entry's record in the zip's directory. Paths go in as given, however unsafe.
 */
export async function zipOf(files) {
  const entries = (Array.isArray(files) ? files : Object.entries(files)).map(([path, value]) => ({
    name: Buffer.from(path),
    ...(typeof value === 'string' || Buffer.isBuffer(value) ? { content: value } : value),
  }));
  const zip = new ZipFile();
  // The library refuses bad paths, so each gets a stand-in of its length and is patched afterwards.
  for (const { name, content, options } of entries)
    zip.addBuffer(Buffer.from(content), 'x'.repeat(name.length), options);
  zip.end();
  const bytes = await buffer(zip.outputStream);
  let record = bytes.subarray(bytes.readUInt32LE(bytes.length - 6));
  for (const { name, tamper } of entries) {
    name.copy(record, 46);
    name.copy(bytes, record.readUInt32LE(42) + 30);
    tamper?.(record);
    record = record.subarray(46 + name.length + record.readUInt16LE(30) + record.readUInt16LE(32));
  }
  return bytes;
}

export const TAMPER = {
  encrypted: (record) => record.writeUInt16LE(record.readUInt16LE(8) | 1, 8),
  noUtf8Flag: (record) => record.writeUInt16LE(record.readUInt16LE(8) & ~0x800, 8),
  wrongChecksum: (record) => record.writeUInt32LE(1, 16),
  claimsTenBytes: (record) => record.writeUInt32LE(10, 24),
  claimsOneGiB: (record) => record.writeUInt32LE(2 ** 30, 24),
};

/** The path of such a zip, removed when the test ends. */
export async function zipWith(files, name = 'submissions.zip') {
  return join(folderWith({ [name]: await zipOf(files) }), name);
}
