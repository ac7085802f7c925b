import { isPair, isScalar, visit } from 'yaml';
import * as z from 'zod/mini';
import { withConstants } from '../../model/problem-programs.ts';
import { isFile } from '../../system/files.ts';
import { type Fail, readYaml, type YamlReading } from '../yaml-file.ts';

const TEXT_KEY = /(args|flags|^constants|^name|^message|^problem_format_version)$/;

export const text = z.string('text');
export const truth = z.boolean('true or false');
export const number = z.number('a number');
export const texts = z.array(text, 'a list of words');
export const oneOrMore = z.union([text, texts], 'a word or a list of words');

export const wordsOf = (value: string | string[] = []): string[] =>
  Array.isArray(value) ? value : value.split(/\s+/).filter(Boolean);

/** A key with no value counts as absent. Arguments and constants keep their spelling, so 1.0 does not become 1. */
const tidy: YamlReading['tidy'] = (document) =>
  visit(document, {
    Pair: (_, { value }) => (value === null || (isScalar(value) && value.value === null) ? visit.REMOVE : undefined),
    Scalar: (_, node, path) => {
      const isText = path.some((step) => isPair(step) && TEXT_KEY.test(String(step.key)));
      if (isText && typeof node.value !== 'string') node.value = node.source;
    },
  });

/** A missing file reads as an empty one. */
export function readPackageYaml<T>(
  file: string,
  schema: z.ZodMiniType<T>,
  constants: Record<string, string> = {},
  crossCheck?: (data: T, fail: Fail) => void,
): T {
  if (!isFile(file)) return schema.parse({});
  return readYaml(file, schema, crossCheck, { edit: (source) => withConstants(source, constants), tidy });
}
