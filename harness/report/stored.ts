import { dirname } from 'node:path';
import type { ChalkInstance } from 'chalk';
import { groupBy } from '../model/collections.ts';
import { plural } from '../model/text.ts';
import { visible } from './plain-text.ts';

/** Where `--save` put these input files. */
export function storedLines(paint: ChalkInstance, files: string[] | undefined): string[] {
  if (files?.length === 0) return [paint.dim('There was nothing to store.')];
  return Array.from(groupBy(files ?? [], dirname), ([folder, { length, 0: first }]) =>
    length === 1
      ? `${paint.dim('Stored as:')} ${visible(first)}`
      : `${paint.dim(`Stored ${plural(length, 'case')} in:`)} ${visible(folder)}`,
  );
}
