import { madeUpFunctions } from '../../bench/made-up-code.ts';
import { sourceFile } from '../../harness/compile/source.ts';
import { findSimilar } from '../../harness/similarity/find-similar.ts';

export const fileOf = (functions, extension = 'ts') =>
  extension === 'java' ? `class Main {\n${functions.join('')}}\n` : functions.join('');

/** Model-written code, of 44 lines by default. Only programs with one seed are alike. */
export const program = (seed, { extension = 'ts', count = 4, isDisguised = false } = {}) =>
  fileOf(madeUpFunctions(seed, count, extension, isDisguised), extension);

export const copyOf = (seed, options = {}) => program(seed, { ...options, isDisguised: true });

/** Students s1, s2 and so on, each with the text that `textOf` gives for their number. */
export const students = (size, textOf) =>
  Object.fromEntries(Array.from({ length: size }, (_, place) => [`s${place + 1}`, textOf(place + 1)]));

/** Each student has files by name, or just the text of main.ts. */
export function sourcesOf(byStudent) {
  const filesOf = (own) => Object.entries(typeof own === 'string' ? { 'main.ts': own } : own);
  return new Map(
    Object.entries(byStudent).map(([name, own]) => [
      name,
      { name, files: filesOf(own).map(([key, text]) => sourceFile(key, text)) },
    ]),
  );
}

export const compare = (byStudent, starter = []) => findSimilar('sums', sourcesOf(byStudent), starter);

export const namesIn = ({ pairs }) => pairs.map(({ students }) => students.join('+'));
