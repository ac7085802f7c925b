// NAME.yaml, which gives a case's arguments. A folder of cases may also hold YAML that is none of our business.

import { isMap, parseDocument, visit } from 'yaml';
import * as z from 'zod/mini';
import { InputError } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { readText } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';
import { readYaml, type YamlReading } from './yaml-file.ts';

/** Linux takes a little more than this in one argument. */
const MOST_BYTES = 100_000;
const WANTED = 'a list, as in args: [3, two words, "*.txt"]';

/** A Kattis package has these too. */
export const ARGS = z.array(z.string('one argument; put it in quotes'), WANTED).check(
  z.refine((args) => !args.some((each) => each.includes('\0')), 'free of NUL characters'),
  z.refine((args) => Buffer.byteLength(args.join(' ')) <= MOST_BYTES, `at most ${MOST_BYTES} bytes in all`),
);

const schema = z.object({ args: ARGS }, 'a set of keys, one of which is args');

/** 1.50 and 007 reach the program as they were typed. */
const asTyped: YamlReading['tidy'] = (document) =>
  visit(document, {
    Scalar: (_, node) => {
      if (typeof node.value !== 'string') node.value = node.source;
    },
  });

/** args, and what people write for it. */
const LIKE_ARGS = /^\W*(arg[sv]?|arguments?|agrs)\b/i;
/** For people, as in a Kattis package. */
const NOTE = /^(description|hint)\b/;

export interface CaseArgs {
  args: string[];
  /** Its other keys, which have no effect here. */
  unknownKeys: string[];
}

/** Its top-level keys or, where it is broken, the lines that would start them. */
function keysIn(file: string): { keys: string[]; isSound: boolean } {
  const text = quietly(() => readText(file)) ?? '';
  const { contents, errors } = parseDocument(text);
  if (errors.length > 0 || !isMap(contents)) return { keys: text.match(/^[^\s#-].*/gm) ?? [], isSound: false };
  return { keys: contents.items.map(({ key }) => String(key)), isSound: true };
}

function readArgs(file: string, misspelt: string | undefined): string[] {
  if (!/\.yaml$/i.test(file))
    throw new InputError(
      'bad-problem',
      phrase`${thePath(file)} would not be read.`,
      phrase`Rename it to ${thePath(file.replace(/\.ya?ml(\.txt)?$/i, '.yaml'))}.`,
    );
  if (misspelt)
    throw new InputError(
      'bad-problem',
      phrase`${thePath(file)} has the key "${misspelt}", and no args.`,
      'Rename it to args.',
    );
  return readYaml(file, schema, undefined, { tidy: asTyped }).args;
}

/**
 * Nothing for a file that is someone else's. One beside a case that names arguments has to be right, since
 * without them every solution would fail. Beside no case, it is ours only if it is right and holds nothing else.
 */
export function readCaseArgs(file: string, isBesideCase: boolean): CaseArgs | undefined {
  const { keys, isSound } = keysIn(file);
  const key = keys.includes('args') ? 'args' : keys.find((each) => LIKE_ARGS.test(each));
  const unknownKeys = keys.filter((each) => each !== key && !NOTE.test(each));
  if (!key || (!isBesideCase && unknownKeys.length > 0)) return undefined;
  const read = (): CaseArgs => ({ args: readArgs(file, isSound && key !== 'args' ? key : undefined), unknownKeys });
  if (!isBesideCase) return quietly(read);
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError) || unknownKeys.length === 0) throw error;
    throw new InputError(
      'bad-problem',
      error.message,
      `${error.fix} If the file is for another tool, move it away from the case.`,
    );
  }
}
