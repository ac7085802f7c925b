import { crc32 } from 'node:zlib';
import { Entry, fromBufferPromise, openPromise, type ZipFile } from 'yauzl';
import { clip } from '../../model/text.ts';
import { type FileItem, type Item, isListed, type ListingRules } from './item.ts';
import { MAX_PATH_DEPTH, MAX_PATH_LENGTH } from './limits.ts';
import { pathOf, stepsOf } from './zip-names.ts';

const FILE_TYPE_BITS = 0o170000;
const FOLDER_TYPE = 0o040000;
const PLAIN_TYPES = [0, 0o100000, FOLDER_TYPE];

/** How many more entries may be listed. All of one student's zips draw on the same allowance. */
export interface Allowance {
  limit: number;
  used: number;
}

interface Branch {
  items: Item[];
  folders: Map<string, Branch>;
}

/** Names are checked one by one below, because the library would give up on the whole zip at the first bad one. */
export function openZip(from: string | Buffer): Promise<ZipFile> {
  const options = { decodeStrings: false, autoClose: false, validateEntrySizes: true };
  return typeof from === 'string' ? openPromise(from, options) : fromBufferPromise(from, options);
}

/** The library stops inflating at the first byte past the declared size, but leaves the checksum to us. */
async function inflate(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error('it is protected by a password');
  const chunks: Buffer[] = [];
  let checksum = 0;
  const stream = await zip.openReadStreamPromise(entry);
  await new Promise((resolve, reject) => {
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      checksum = crc32(chunk, checksum);
    });
    stream.on('end', resolve).on('error', reject);
  });
  if (checksum !== entry.crc32) throw new Error('it is damaged (wrong checksum)');
  return Buffer.concat(chunks);
}

function fileOf(zip: ZipFile, name: string, entry: Entry): FileItem {
  // Only these numbers are kept: whole entries would take hundreds of megabytes for a large class.
  const { compressedSize, uncompressedSize, compressionMethod, generalPurposeBitFlag } = entry;
  const kept = { compressedSize, uncompressedSize, compressionMethod, generalPurposeBitFlag };
  const stored = { crc32: entry.crc32, relativeOffsetOfLocalHeader: entry.relativeOffsetOfLocalHeader };
  // Padding that inflates to nothing takes time too, so the larger size counts.
  const size = Math.max(uncompressedSize, compressedSize);
  return { kind: 'file', name, size, read: () => inflate(zip, Object.assign(new Entry(), kept, stored)) };
}

function spend(allowance: Allowance, entries: number): void {
  allowance.used += entries;
  if (allowance.used > allowance.limit) throw new Error(`it is over the limit of ${allowance.limit} zip entries`);
}

/** Folders that read the same and are spelt in other bytes may be two students'. */
function enter(parent: Branch, name: string, bytes: string, allowance: Allowance): Branch {
  const key = `${name}/${bytes}`;
  const known = parent.folders.get(key);
  if (known) return known;
  spend(allowance, 1);
  const branch: Branch = { items: [], folders: new Map() };
  parent.folders.set(key, branch);
  parent.items.push({ kind: 'folder', name, bytes, list: () => branch.items });
  return branch;
}

/** Goes down as far as the path is sound, so that a refusal lands with the student whose folder it starts in. */
function place(root: Branch, zip: ZipFile, entry: Entry, allowance: Allowance, listing: ListingRules): void {
  const path = pathOf(entry, listing);
  const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS;
  const steps = stepsOf(path, entry);
  const isAbsolute = /^([a-z]:)?\//i.test(path);
  let branch = root;
  let length = 0;
  for (const [depth, { name, bytes }] of steps.entries()) {
    length += name.length + 1;
    if (isAbsolute || name === '..' || depth >= MAX_PATH_DEPTH || length > MAX_PATH_LENGTH) {
      const rest = steps.slice(depth).map((step) => step.name);
      branch.items.push({ kind: 'unsafe', name: clip(isAbsolute ? path : rest.join('/'), 100) });
      return;
    }
    if (!isListed(name, listing)) return;
    if (depth < steps.length - 1 || path.endsWith('/') || type === FOLDER_TYPE)
      branch = enter(branch, name, bytes, allowance);
    else
      branch.items.push(
        PLAIN_TYPES.includes(type) ? { ...fileOf(zip, name, entry), bytes } : { kind: 'special', name, bytes },
      );
  }
}

/** What is at the top of the zip. Nothing is inflated until it is read. */
export async function listZip(zip: ZipFile, allowance: Allowance, listing: ListingRules): Promise<Item[]> {
  spend(allowance, zip.entryCount);
  const root: Branch = { items: [], folders: new Map() };
  for await (const entry of zip.eachEntry()) place(root, zip, entry, allowance, listing);
  return root.items;
}
