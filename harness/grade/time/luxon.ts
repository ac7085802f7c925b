import { createRequire } from 'node:module';

let loaded: typeof import('luxon') | undefined;

/** Loaded at the first time that is read or shown, so that no other work waits for it. */
export function luxon(): typeof import('luxon') {
  loaded ??= createRequire(import.meta.url)('luxon') as typeof import('luxon');
  return loaded;
}
