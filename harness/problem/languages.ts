import { dirname, extname, join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { LANGUAGES, type Language } from '../model/language.ts';
import { isFile } from '../system/files.ts';
import { findWorkspace, SETTINGS_NAME } from './workspace.ts';
import { type Fail, readYaml, section } from './yaml-file.ts';

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const words = z
  .array(z.string('text; put a number in quotes'), 'a list, such as [g++, -O2]')
  .check(z.minLength(1, 'a list of at least one'));
const extensions = z.array(
  z.string().check(z.regex(/^\.[a-z0-9+]+$/, 'an extension in lower case, such as .rs')),
  'a list, such as [.rs]',
);
const pattern = z.string('text').check(z.refine(isPattern, 'a regular expression'));
const text = z.string('text');

const settingsSchema = section({
  version: z.optional(z.literal(1, '1; a later format needs a later tiltyard')),
  languages: z.optional(
    z.record(
      z.string(),
      z.partial(
        section({
          ...{
            name: text,
            extensions,
            compile: words,
            run: words,
            headers: extensions,
            locate: words,
            readable: words,
          },
          ...{ entryPattern: pattern, outOfMemory: pattern, routineRefusal: text, selfTest: text },
        }),
      ),
      'a set of languages, by id',
    ),
  ),
});

function requireEssentials({ languages = {} }: z.infer<typeof settingsSchema>, fail: Fail): void {
  for (const [id, { extensions, run }] of Object.entries(languages)) {
    if (!LANGUAGES[id] && !(extensions && run))
      fail(['languages', id], `${id} is incomplete.`, 'A new language needs extensions and run.');
  }
}

const byFolder = new Map<string, Record<string, Language>>();

function readLanguages(): Record<string, Language> {
  const file = join(findWorkspace() ?? '.', SETTINGS_NAME);
  const changes = Object.entries((isFile(file) && readYaml(file, settingsSchema, requireEssentials).languages) || {});
  const changed = changes.map(([id, change]) => {
    const readable = change.readable?.map((path) => resolve(dirname(file), path));
    return [id, { name: id, ...LANGUAGES[id], ...change, readable }];
  });
  return { ...LANGUAGES, ...Object.fromEntries(changed) };
}

/** The table of languages by id, with the workspace's additions and changes. */
export function languages(): Record<string, Language> {
  if (!byFolder.has(process.cwd())) byFolder.set(process.cwd(), readLanguages());
  return byFolder.get(process.cwd()) as Record<string, Language>;
}

/** Nothing for TypeScript and JavaScript, or for a file that is no source. */
export function languageOf(file: string): Language | undefined {
  // By convention, and only here, the letter case matters.
  const extension = extname(file) === '.C' ? '.cpp' : extname(file).toLowerCase();
  return Object.values(languages()).findLast(({ extensions }) => extensions.includes(extension));
}
