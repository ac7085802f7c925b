import { InputError } from '../model/errors.ts';
import type { UploadedFile } from '../model/options.ts';
import { clip } from '../model/text.ts';
import type { Item } from '../system/zip/item.ts';
import { MAX_PATH_DEPTH } from '../system/zip/limits.ts';

export function stepsOf(path: string): string[] {
  const steps = path.split(/[\\/]/).filter((step) => step !== '.');
  if (steps.length > 0 && steps.length <= MAX_PATH_DEPTH && !steps.includes('') && !steps.includes('..')) return steps;
  throw new InputError(
    'bad-usage',
    `"${clip(path, 100)}" cannot be the path of a submitted file.`,
    `Give a relative path such as src/main.py, with no .. in it, and at most ${MAX_PATH_DEPTH} steps.`,
  );
}

/** The files as a folder would list them. Their bytes are copied, so the caller may use its buffers again. */
export function itemsOf(files: UploadedFile[]): Item[] {
  const isFile = (file?: UploadedFile): boolean =>
    typeof file?.path === 'string' && (typeof file.content === 'string' || file.content instanceof Uint8Array);
  if (!Array.isArray(files) || !files.every(isFile))
    throw new InputError(
      'bad-usage',
      'These are not files to submit.',
      'Give a list of { path, content }, with text or bytes.',
    );
  const top: Item[] = [];
  const folders = new Map<string, Item[]>();
  const folderAt = (steps: string[]): Item[] => {
    const [name, known] = [steps.at(-1), folders.get(steps.join('/'))];
    if (name === undefined || known) return known ?? top;
    const items: Item[] = [];
    folders.set(steps.join('/'), items);
    folderAt(steps.slice(0, -1)).push({ kind: 'folder', name, list: () => items });
    return items;
  };
  for (const { path, content } of files) {
    const steps = stepsOf(path);
    const bytes = Buffer.from(content);
    const name = steps.pop() as string;
    folderAt(steps).push({ kind: 'file', name, size: bytes.length, read: async () => bytes });
  }
  return top;
}
