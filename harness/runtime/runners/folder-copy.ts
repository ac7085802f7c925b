// A folder's contents, kept in memory, where nothing that runs in the folder can change them.
import * as fs from 'node:fs';
import { join } from 'node:path';

/** Gives a function that puts back what is at this path now. */
export function keep(path: string): () => void {
  const stats = fs.lstatSync(path);
  if (stats.isSymbolicLink()) {
    const target = fs.readlinkSync(path);
    return () => fs.symlinkSync(target, path);
  }
  if (!stats.isDirectory()) {
    const content = fs.readFileSync(path);
    return () => fs.writeFileSync(path, content, { mode: stats.mode });
  }
  const parts = fs.readdirSync(path).map((name) => keep(join(path, name)));
  return () => {
    fs.mkdirSync(path, { recursive: true });
    for (const name of fs.readdirSync(path)) fs.rmSync(join(path, name), { recursive: true, force: true });
    for (const restore of parts) restore();
  };
}

/** A confined process cannot change a file's mode, but it can make a new file. */
export function makeExecutable(path: string): void {
  const content = fs.readFileSync(path);
  fs.rmSync(path);
  fs.writeFileSync(path, content, { mode: 0o755 });
}
