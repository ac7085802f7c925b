import { PLAIN_READER, type Reader } from '../model/reader.ts';
import { pathSeenFrom } from '../system/files.ts';

/** A program that stands in `folder`, and knows the options by their own names. */
export function libraryReader(folder: string): Reader {
  return { path: (path) => pathSeenFrom(folder, path), option: PLAIN_READER.option };
}
