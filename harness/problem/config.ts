import { type Document, isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod/mini';
import { InputError, messageOf } from '../model/errors.ts';
import { MAX_MEMORY_MIB, MAX_TIME_SECONDS } from '../model/limits.ts';
import { COMPARISON_MODES } from '../model/problem.ts';
import { readText, shownPath } from '../system/files.ts';

const FORMAT_VERSION = 1;

function section<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, `a set of the keys ${Object.keys(shape).join(', ')}`);
}

function amount(unit: string, min: number, max: number): z.ZodMiniNumber<number> {
  const wanted = `a number of ${unit} from ${min} to ${max}`;
  return z.number(wanted).check(z.minimum(min, wanted), z.maximum(max, wanted));
}

function oneOf<const Values extends readonly string[]>(
  values: Values,
): z.ZodMiniEnum<z.core.util.ToEnum<Values[number]>> {
  return z.enum(values, `one of ${values.join(', ')}`);
}

const configSchema = section({
  version: z.optional(z.literal(FORMAT_VERSION, `${FORMAT_VERSION}; a later format needs a later tiltyard`)),
  title: z.optional(z.string('text')),
  source: z.optional(z.string('text')),
  limits: z.optional(
    section({
      time: z.optional(amount('seconds', 0.001, MAX_TIME_SECONDS)),
      memory: z.optional(amount('MiB', 1, MAX_MEMORY_MIB)),
      output: z.optional(amount('MiB', 0.001, 1024)),
    }),
  ),
  comparison: z.optional(oneOf(COMPARISON_MODES)),
  tolerance: z.optional(amount('units', 0, 1)),
  oneQueryPerLine: z.optional(z.boolean('true or false')),
  bruteForceMaxBytes: z.optional(amount('bytes', 1, 2 ** 30)),
  groups: z.optional(
    z.array(
      section({
        name: z.string('the name of a folder of cases, in quotes if it is a number'),
        points: amount('points', 0, 1_000_000),
        scoring: z.optional(oneOf(['all-or-nothing', 'per-case'])),
      }),
      'a list of groups',
    ),
  ),
});

export type Config = z.infer<typeof configSchema>;

function lineOf(document: Document, lines: LineCounter, path: PropertyKey[]): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return lines.linePos(node.range[0]).line;
  return path.length > 0 ? lineOf(document, lines, path.slice(0, -1)) : 1;
}

function crossCheck(config: Config, fail: (path: PropertyKey[], complaint: string, fix: string) => never): void {
  if (config.tolerance !== undefined && config.comparison !== 'float') {
    fail(['tolerance'], 'tolerance has no effect.', 'Add "comparison: float", or remove it.');
  }
  for (const [index, { name }] of (config.groups ?? []).entries()) {
    if (config.groups?.findIndex((group) => group.name === name) === index) continue;
    fail(['groups', index], `the group "${name}" is listed twice.`, 'Remove one.');
  }
}

export function readConfig(file: string): Config {
  const lines = new LineCounter();
  const document = parseDocument(readText(file), { lineCounter: lines });
  let data: unknown;
  try {
    if (document.errors[0]) throw document.errors[0];
    data = document.toJS() ?? {};
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]?.replace(/:$/, '');
    throw new InputError(`${shownPath(file)} is not valid YAML: ${cause}.`, 'Correct it there; indent with spaces.');
  }
  const fail = (path: PropertyKey[], complaint: string, fix: string): never => {
    throw new InputError(`${shownPath(file)}:${lineOf(document, lines, path)}: ${complaint}`, fix);
  };
  const parsed = configSchema.safeParse(data);
  if (parsed.success) {
    crossCheck(parsed.data, fail);
    return parsed.data;
  }
  const issue = parsed.error.issues[0] as z.core.$ZodIssue;
  const where = issue.path.join('.') || 'the file';
  if (issue.code !== 'unrecognized_keys') return fail(issue.path, `${where} is wrong.`, `It must be ${issue.message}.`);
  const key = issue.keys[0] ?? '';
  return fail([...issue.path, key], `unknown key "${key}".`, `Rename or remove it: ${where} must be ${issue.message}.`);
}
