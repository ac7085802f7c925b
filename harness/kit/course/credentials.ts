// What lets a teacher's own machine into a registry or a service.
import { posix } from 'node:path';
import { jsonIn } from '../../compile/languages/node/config.ts';
import type { SourceFile } from '../../compile/source.ts';
import { isEnvTemplate } from '../leftovers.ts';
import { asJson } from '../part.ts';

const LOGIN = /(?<=\b(?:git\+)?https?:\/\/)[^\s/@"']+@|(?<=:\/\/)[^\s/@"':]*:[^\s/@"']+@/g;

export const isCredentialFile = (key: string): boolean =>
  !isEnvTemplate(posix.basename(key)) &&
  /^\.(env|npmrc|yarnrc|netrc|pypirc)\b|\.env$|^gradle\.properties$/i.test(posix.basename(key));

export const isCredentialName = (name: string): boolean => /token|secret|passw|credential|auth|(^|_)key$/i.test(name);

export const isLockFile = (key: string): boolean =>
  /^(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/.test(posix.basename(key));

export const hasLogin = (text: string): boolean => text.search(LOGIN) >= 0;

/** In JSON, no address has a login or a query. */
export function asJsonWithoutLogins(value: unknown): string {
  const plain = (_: string, each: unknown): unknown =>
    typeof each === 'string' ? each.replace(LOGIN, '').replace(/^((git\+)?https?:\/\/[^?#]*)\?[^#]*/, '$1') : each;
  return asJson(JSON.parse(JSON.stringify(value, plain)));
}

/** A token may be anywhere in a registry's address. With none, npm gets the same versions from the student's own. */
export function publicLock(file: SourceFile): string {
  const withoutRegistries = (key: string, value: unknown): unknown =>
    key === 'resolved' && /^https?:/.test(String(value)) ? undefined : value;
  return asJsonWithoutLogins(JSON.parse(JSON.stringify(jsonIn(file), withoutRegistries)));
}
