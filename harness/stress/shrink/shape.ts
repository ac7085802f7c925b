const HEADER_NUMBERS = 4;
const OPENING_LINES = 4;
/** A size that is always this small is taken for part of the format, not for a count that never varied. */
const SMALL = 4;

interface Parsed {
  text: string;
  rows: string[][];
  /** The numbers on the first line. */
  header: number[];
  /** The numbers on the other lines. */
  body: number[];
}

type Rule = (input: Parsed) => boolean;
type Measure = (input: Parsed) => number | undefined;

function parse(text: string): Parsed {
  const rows = text
    .trimEnd()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const numbersIn = (tokens: string[] = []): number[] => tokens.filter((token) => /^-?\d+$/.test(token)).map(Number);
  return { text, rows, header: numbersIn(rows[0]), body: numbersIn(rows.slice(1).flat()) };
}

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const least = (numbers: number[]): number => numbers.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);

const WIDTHS: Measure[] = upTo(OPENING_LINES).map(
  (row) =>
    ({ rows }) =>
      rows[row]?.length,
);
const SIZES: Measure[] = [
  ...WIDTHS,
  ...upTo(OPENING_LINES).map(
    (row): Measure =>
      ({ rows }) =>
        /^-?\d+$/.test(rows[row]?.[0] ?? '') ? undefined : rows[row]?.[0]?.length,
  ),
  ...[1, 2, 3].flatMap((linesEach) =>
    [1, 2, 3].map(
      (others): Measure =>
        ({ rows }) =>
          (rows.length - others) / linesEach,
    ),
  ),
  ({ rows }) => rows.length,
  ({ rows }) => (rows[0]?.length ?? 0) - 1,
  ({ rows }) => rows.at(-1)?.length,
];
const COUNTS: Measure[] = [
  ...upTo(HEADER_NUMBERS).map(
    (index): Measure =>
      ({ header }) =>
        header[index],
  ),
  ({ header: [first = Number.NaN, second = Number.NaN] }) => first + second,
];

/** "This number in the first line is that size." */
const COUNT_RULES: Rule[] = COUNTS.flatMap((count) =>
  SIZES.map(
    (size): Rule =>
      (input) =>
        count(input) !== undefined && count(input) === size(input),
  ),
);

const VALUE_RULES: Rule[] = [
  ({ body }) => new Set(body).size === body.length,
  ({ body }) => body.every((value, index) => value >= (body[index - 1] ?? value)),
  ({ rows }) => rows.slice(1).every((row) => new Set(row).size === row.length),
  ({ rows }) => rows.slice(1).every(([first, second]) => !(Number(first) > Number(second))),
  ({ rows }) => rows.every((row, index) => index % 2 === 0 || Number(row[0]) === rows[index + 1]?.length),
  ({ header }) => header.every((value) => value <= (header[0] ?? 0)),
  ...upTo(HEADER_NUMBERS).flatMap((index) =>
    [0, 1].map(
      (gap): Rule =>
        ({ header, body }) =>
          body.every((value) => value + gap <= (header[index] ?? Number.NaN)),
    ),
  ),
];

/** Which kinds of character follow which. */
function adjacencies(text: string): string[] {
  const kinds = `^${text}$`.replace(/[a-z]/g, 'a').replace(/[A-Z]/g, 'A').replace(/\d/g, '0');
  return [...new Set(upTo(kinds.length - 1).map((index) => kinds.slice(index, index + 2)))];
}

function learnedRules(samples: Parsed[], counted: Rule[]): Rule[] {
  const model = samples[0] as Parsed;
  const seen = new Set(samples.flatMap(({ text }) => adjacencies(text)));
  const floor = (numbers: (input: Parsed) => number[]): Rule => {
    const lowest = Math.min(1, least(samples.flatMap(numbers)));
    return (input) => least(numbers(input)) >= lowest;
  };
  const fixed = [({ rows }: Parsed) => rows.length, ...WIDTHS]
    .filter((size) => (size(model) ?? Number.NaN) <= SMALL)
    .map(
      (size): Rule =>
        (input) =>
          (size(input) ?? size(model)) === size(model),
    );
  const lastWidth = model.rows.at(-1)?.length ?? 0;
  return [
    ...counted,
    ...VALUE_RULES,
    ...fixed,
    ({ rows }) => rows.slice(OPENING_LINES).every(({ length }) => length === lastWidth),
    ({ rows }) => rows.every(({ length }) => length === lastWidth) && lastWidth <= SMALL,
    ({ rows }) => new Set(rows.slice(1).map(({ length }) => length)).size <= 1,
    ({ text }) => adjacencies(text).every((pair) => seen.has(pair)),
    floor(({ header }) => header),
    floor(({ body }) => body),
  ];
}

/**
 * Stands in for a validator where there is none: an input must keep every rule above that all the samples keep.
 * If they open with numbers that nothing explains, those may be counts of an unknown kind, and no edit is allowed.
 */
export function shapeOf(texts: string[]): (input: string) => boolean {
  const samples = texts.map(parse);
  const holding = (rules: Rule[]): Rule[] => rules.filter((rule) => samples.every(rule));
  const counted = holding(COUNT_RULES);
  const hasHeader =
    samples.every(({ header }) => header.length > 0) &&
    samples.some(({ rows }) => rows.some(({ length }) => length !== rows[0]?.length));
  const variesInSize = new Set(samples.map(({ rows }) => rows.flat().length)).size > 1;
  const rules =
    hasHeader && variesInSize && counted.length === 0 ? [() => false] : holding(learnedRules(samples, counted));
  return (input) => {
    if (texts.includes(input)) return true;
    const parsed = parse(input);
    return rules.every((rule) => rule(parsed));
  };
}
