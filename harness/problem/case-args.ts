// NAME.yaml, which gives a case's arguments. A folder of cases may also hold YAML that is none of our business.

import { isMap, parseDocument, visit } from 'yaml';
import * as z from 'zod/mini';
import { InputError } from '../model/errors.ts';
import { readText, shownPath } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';
import { readYaml, section, type YamlReading } from './yaml-file.ts';

/** Linux takes a little more than this in one argument. */
const MOST_BYTES = 100_000;
const WANTED = 'a list, as in args: [3, two words, "*.txt"]';

/** A Kattis package has these too. */
export const ARGS = z.array(z.string('one argument; put it in quotes'), WANTED).check(
  z.refine((args) => !args.some((each) => each.includes('\0')), 'free of NUL characters'),
  z.refine((args) => Buffer.byteLength(args.join(' ')) <= MOST_BYTES, `at most ${MOST_BYTES} bytes in all`),
);

/** Notes for people, as in a Kattis package. */
const NOTES = { description: z.optional(z.unknown()), hint: z.optional(z.unknown()) };
const schema = section({ args: ARGS, ...NOTES });

/** 1.50 and 007 reach the program as they were typed. */
const asTyped: YamlReading['tidy'] = (document) =>
  visit(document, {
    Scalar: (_, node) => {
      if (typeof node.value !== 'string') node.value = node.source;
    },
  });

/** args, and what people write for it. */
const LIKE_ARGS = /^\W*(arg[sv]?|arguments?|agrs)\b/i;

/** Its top-level keys or, where it is broken, its lines: those may show that it was meant for us. */
function keysIn(file: string): { keys: string[]; isSound: boolean } {
  const text = quietly(() => readText(file)) ?? '';
  const { contents, errors } = parseDocument(text);
  if (errors.length > 0 || !isMap(contents)) return { keys: text.split('\n'), isSound: false };
  return { keys: contents.items.map(({ key }) => String(key)), isSound: true };
}

/**
 * Nothing for a file that is someone else's. One that is meant to give arguments has to be right, since a case that
 * ran without them would fail every solution. With no case beside it, only our own keys show that it is meant.
 */
export function readCaseArgs(file: string, isBesideCase: boolean): string[] | undefined {
  const { keys, isSound } = keysIn(file);
  const isOurs = (key: string): boolean => LIKE_ARGS.test(key) || key in NOTES;
  const isMeant = isBesideCase
    ? keys.some((key) => LIKE_ARGS.test(key))
    : isSound && keys.includes('args') && keys.every(isOurs);
  if (!isMeant) return undefined;
  if (!/\.yaml$/i.test(file))
    throw new InputError(
      `${shownPath(file)} would not be read.`,
      `Rename it to ${shownPath(file).replace(/\.ya?ml(\.txt)?$/i, '.yaml')}.`,
    );
  const misspelt = isSound && !keys.includes('args') && keys.find((key) => LIKE_ARGS.test(key));
  if (misspelt)
    throw new InputError(`${shownPath(file)} has the key "${misspelt}", and no args.`, 'Rename it to args.');
  return readYaml(file, schema, undefined, { tidy: asTyped }).args;
}
