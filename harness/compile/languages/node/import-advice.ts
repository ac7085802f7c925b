import { phrase, theOption } from '../../../model/phrase.ts';
import { listed } from '../../../model/text.ts';
import { isPackageName } from './packages/installed.ts';
import { packageNameIn } from './packages/store.ts';

const MOST_LISTED = 12;

export const FILE_ADVICE = phrase`A solution can import its own files if it is a folder, or is named main, index or solution. To run it with other files of yours, give them to ${theOption('include')}.`;

export function packageAdvice(allowed: string[], name = 'NAME'): string {
  const others = allowed.length > 0 ? `only these npm packages: ${listed(allowed, MOST_LISTED)}` : 'no npm package';
  return (
    `Here a solution can import Node's built-in modules, and ${others}. ` +
    `Whoever runs the judge can install one and allow it, with ${theOption('packages', name)} or under packages in problem.yaml.`
  );
}

/** What would work, for an import that does not. */
export function importAdvice(specifier: string, allowed: string[]): string {
  const name = packageNameIn(specifier);
  if (allowed.includes(name)) return `${name} is allowed, but the version that is installed has no such module.`;
  return isPackageName(name) && name !== '~' ? packageAdvice(allowed, name) : String(FILE_ADVICE);
}
