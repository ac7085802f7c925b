import { type Document, isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod/mini';
import { InputError, messageOf } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { readText } from '../system/files.ts';

export type Fail = (path: PropertyKey[], complaint: string, fix: string) => never;

export function section<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, `a set of the keys ${Object.keys(shape).join(', ')}`);
}

/** An optional key, with what editors say of it. */
export function described<Schema extends z.ZodMiniType>(
  schema: Schema,
  description: string,
): z.ZodMiniOptional<Schema> {
  return z.optional(schema).check(z.describe(description));
}

export function amount(unit: string, min: number, max: number): z.ZodMiniNumber<number> {
  const wanted = `a number of ${unit} from ${min} to ${max}`;
  return z.number(wanted).check(z.minimum(min, wanted), z.maximum(max, wanted));
}

export function oneOf<const Values extends readonly string[]>(
  values: Values,
): z.ZodMiniEnum<z.core.util.ToEnum<Values[number]>> {
  return z.enum(values, `one of ${values.join(', ')}`);
}

function lineOf(document: Document, lines: LineCounter, path: PropertyKey[]): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return lines.linePos(node.range[0]).line;
  return path.length > 0 ? lineOf(document, lines, path.slice(0, -1)) : 1;
}

export interface YamlReading {
  /** Changes the text before it is parsed. */
  edit?: (source: string) => string;
  tidy?: (document: Document) => void;
}

/** Reads a YAML file against a schema. Any fault is reported with its line. */
export function readYaml<T>(
  file: string,
  schema: z.ZodMiniType<T>,
  crossCheck?: (data: T, fail: Fail) => void,
  { edit = String, tidy }: YamlReading = {},
): T {
  const lines = new LineCounter();
  const document = parseDocument(edit(readText(file)), { lineCounter: lines });
  let data: unknown;
  try {
    if (document.errors[0]) throw document.errors[0];
    tidy?.(document);
    data = document.toJS() ?? {};
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]?.replace(/:$/, '');
    // As in @scope/name and *.txt.
    const needsQuotes = /reserved character @|^Unresolved alias|^Alias cannot be an empty/.test(cause ?? '');
    const fix = needsQuotes
      ? 'Put a value that starts with @ or * in quotes.'
      : 'Correct it there; indent with spaces.';
    throw new InputError('bad-file', phrase`${thePath(file)} is not valid YAML: ${cause}.`, fix);
  }
  const fail = (path: PropertyKey[], complaint: string, fix: string): never => {
    throw new InputError('bad-file', phrase`${thePath(file)}:${lineOf(document, lines, path)}: ${complaint}`, fix);
  };
  const parsed = schema.safeParse(data);
  if (parsed.success) {
    crossCheck?.(parsed.data, fail);
    return parsed.data;
  }
  const issue = parsed.error.issues[0] as z.core.$ZodIssue;
  const where = issue.path.join('.') || 'the file';
  if (issue.code !== 'unrecognized_keys') return fail(issue.path, `${where} is wrong.`, `It must be ${issue.message}.`);
  const key = issue.keys[0] ?? '';
  return fail([...issue.path, key], `unknown key "${key}".`, `Rename or remove it: ${where} must be ${issue.message}.`);
}
