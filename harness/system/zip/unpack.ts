// Writes a problem's zip into a folder, whole or not at all.

import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../model/errors.ts';
import { MAX_CASE_MIB, MIB } from '../../model/limits.ts';
import { lacksSpace } from '../temporary.ts';
import { type FileItem, type Item, isClutter } from './item.ts';
import { MAX_UNPACKED_MIB, MAX_ZIP_ENTRIES } from './limits.ts';
import { listZip, openZip } from './zip.ts';

/** `wrappers` is the path of the folders that only wrapped the rest, and were left out. */
export type UnpackOutcome = { wrappers: string } | { fault: string; lacksSpace: boolean };

function filesAmong(items: Item[], prefix: string): [string, FileItem][] {
  return items.flatMap((item): [string, FileItem][] => {
    const path = prefix + item.name;
    if (item.kind === 'folder') return filesAmong(item.list(), `${path}/`);
    if (item.kind !== 'file')
      throw new Error(
        `${path} ${item.kind === 'special' ? 'is a link or a special file' : 'leaves it or is too long'}`,
      );
    if (item.size > MAX_CASE_MIB * MIB) throw new Error(`${path} is larger than ${MAX_CASE_MIB} MiB`);
    return [[path, item]];
  });
}

async function writeOut(file: string, folder: string): Promise<string> {
  const zip = await openZip(file);
  try {
    let items = await listZip(zip, { limit: MAX_ZIP_ENTRIES, used: 0 }, { keepsDotFiles: true });
    let wrappers = '';
    for (;;) {
      const [only, ...others] = items.filter(({ name }) => !isClutter(name) || name === '.cph');
      if (only?.kind !== 'folder' || others.length > 0) break;
      [items, wrappers] = [only.list(), `${wrappers}/${only.name}`];
    }
    const files = filesAmong(items, '');
    if (files.reduce((sum, [, { size }]) => sum + size, 0) > MAX_UNPACKED_MIB * MIB)
      throw new Error(`it holds over ${MAX_UNPACKED_MIB} MiB`);
    await mkdir(folder, { recursive: true });
    for (const [path, { read }] of files) {
      try {
        await mkdir(join(folder, path, '..'), { recursive: true });
        await writeFile(join(folder, path), await read(), { flag: 'wx' });
      } catch (error) {
        if (lacksSpace(error)) throw error;
        throw new Error(`${path}: ${Object(error).code === 'EEXIST' ? 'it is there twice' : messageOf(error)}`);
      }
    }
    return wrappers;
  } finally {
    zip.close();
  }
}

export async function unpack(file: string, folder: string): Promise<UnpackOutcome> {
  try {
    return { wrappers: await writeOut(file, folder) };
  } catch (error) {
    return { fault: messageOf(error), lacksSpace: lacksSpace(error) };
  }
}
