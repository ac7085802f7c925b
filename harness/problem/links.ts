import { InputError } from '../model/errors.ts';
import type { ProblemDefinition } from '../model/problem.ts';
import { isInside } from '../system/files.ts';

/** Throws if reading this file or folder of the problem's would follow a link that it must not. */
export function requireSoundLinks({ unsoundLinks = [] }: Pick<ProblemDefinition, 'unsoundLinks'>, path: string): void {
  const link = unsoundLinks.find((each) => isInside(path, each.path) || isInside(each.path, path));
  if (link) throw new InputError(link.complaint, 'Replace it with a copy of what it stands for.');
}
