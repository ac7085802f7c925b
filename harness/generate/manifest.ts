import { join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { isFile, readText } from '../system/files.ts';

const VERSION = 1;
export const CASE_NAME = /^[\w-][\w.-]*(\/[\w-][\w.-]*)*$/;

const entrySchema = z.object({ seed: z.number(), input: z.string(), answer: z.string() });
const manifestSchema = z.object({
  version: z.literal(VERSION),
  cases: z.record(z.string().check(z.regex(CASE_NAME)), entrySchema),
});

/** A generated case's seed, and the SHA-256 of its input and answer. A case with no entry is hand-written. */
export type ManifestEntry = z.infer<typeof entrySchema>;

export function manifestFile(casesFolder: string): string {
  return join(casesFolder, 'manifest.json');
}

export function readManifest(casesFolder: string): Map<string, ManifestEntry> {
  const file = manifestFile(casesFolder);
  if (!isFile(file)) return new Map();
  const text = readText(file, 16);
  try {
    return new Map(Object.entries(manifestSchema.parse(JSON.parse(text)).cases));
  } catch {
    const fix = 'Restore it, upgrade tiltyard if a later one wrote it, or delete it and generate again.';
    throw new InputError('bad-problem', phrase`${thePath(file)} is not a version ${VERSION} manifest.`, fix);
  }
}

export function formatManifest(entries: Map<string, ManifestEntry>): string {
  return `${JSON.stringify({ version: VERSION, cases: Object.fromEntries(entries) }, null, 2)}\n`;
}
