import { InputError } from '../../model/errors.ts';
import type { Platform } from '../platforms/platform.ts';
import { type DownloadId, PLATFORMS } from '../platforms/table.ts';

/** `plain` has one student for each item at the top. `wrapped` is the same inside one folder or zip. */
export type ClassLayout = 'plain' | 'wrapped' | DownloadId;

const DOWNLOADS = PLATFORMS.filter(({ labels, manifest }) => labels || manifest);

export const LAYOUTS = ['plain', 'wrapped', ...DOWNLOADS.map(({ id }) => id)] as ClassLayout[];

export function requireLayout(layout: ClassLayout): void {
  if (LAYOUTS.includes(layout)) return;
  throw new InputError('bad-file', `layout cannot be '${layout}'.`, `Give one of ${LAYOUTS.join(', ')}.`);
}

/** Those whose download the class may be. */
export const platformsFor = (layout?: ClassLayout): Platform[] => DOWNLOADS.filter(({ id }) => (layout ?? id) === id);
