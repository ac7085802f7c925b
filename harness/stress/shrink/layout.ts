// Ways to read an input as counts and the things that they count. A layout is only a source of edits to try: a wrong
// one costs a little time, because the validator has the last word.
const MOST = { sections: 7, headerTokens: 6, steps: 3000, layouts: 6, doubt: 1 };

/** The lines of an input, as tokens. */
export type Rows = string[][];

/** Where a token is: in which section of a test, and where in that section's line. */
export type Place = [section: number, column: number];

/**
 * A `header` is one short line. The others have `short` fewer items than the number at `count`: a `list` as the tokens
 * of a line, a `word` as its characters, and a `table` as lines.
 */
export type Section = { kind: 'header' } | { kind: 'list' | 'word' | 'table'; count: Place; short: 0 | 1 };

/** The row at which each section of one test starts, and then the row after the test. */
export type Starts = number[];

export interface InputLayout {
  sections: Section[];
  tests: Starts[];
  /** 0 for the likeliest. */
  doubt: number;
}

export const rowsOf = (text: string): Rows =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split(' ').filter(Boolean));

export const textOf = (rows: Rows): string => rows.map((row) => `${row.join(' ')}\n`).join('');

export const integerIn = (token = ''): number => (/^-?\d{1,15}$/.test(token) ? Number(token) : Number.NaN);

/** The row after a section, if it fits where the test has got to. */
function endOf(rows: Rows, starts: Starts, section: Section): number | undefined {
  const start = starts.at(-1) as number;
  const row = rows[start];
  if (section.kind === 'header') return row && row.length <= MOST.headerTokens ? start + 1 : undefined;
  const [header, column] = section.count;
  const size = integerIn(rows[starts[header] as number]?.[column]) - section.short;
  if (section.kind === 'table') return size >= 0 && start + size <= rows.length ? start + size : undefined;
  const fits = section.kind === 'list' ? row?.length === size : row?.length === 1 && row[0]?.length === size;
  return fits ? start + 1 : undefined;
}

function* nextSections(rows: Rows, sections: Section[], starts: Starts): Generator<Section> {
  for (const kind of ['list', 'word', 'table'] as const)
    for (const [at, { kind: earlier }] of sections.entries())
      for (const column of earlier === 'header' ? (rows[starts[at] as number] as string[]).keys() : [])
        for (const short of kind === 'word' ? ([0] as const) : ([0, 1] as const))
          yield { kind, count: [at, column], short };
  yield { kind: 'header' };
}

/** The tests that follow one another from `first`, for as long as they have these sections. */
function testsFrom(rows: Rows, sections: Section[], first: number): Starts[] {
  const tests: Starts[] = [];
  for (let next = first; next < rows.length; next = tests.at(-1)?.at(-1) as number) {
    const starts = [next];
    for (const section of sections) {
      const end = endOf(rows, starts, section);
      if (end === undefined) return tests;
      starts.push(end);
    }
    tests.push(starts);
  }
  return tests;
}

/** A table whose lines differ in width is more often two sections than one. */
function raggedness(rows: Rows, sections: Section[], tests: Starts[]): number {
  const isRagged = (starts: Starts, at: number): boolean =>
    rows.slice(starts[at], starts[at + 1]).some((row, _, all) => row.length !== all[0]?.length);
  return sections.filter((_, at) => tests.some((starts) => isRagged(starts, at))).length;
}

/** The simplest layouts that explain every line, but for a first that counts the tests or a last that ends them. */
export function layoutsOf(rows: Rows): InputLayout[] {
  const found: InputLayout[] = [];
  let least = Number.POSITIVE_INFINITY;
  const testCount = rows[0]?.length === 1 ? integerIn(rows[0][0]) : Number.NaN;
  const queue = (testCount > 0 ? [0, 1] : [0]).map((first) => ({ sections: [] as Section[], starts: [first] }));
  for (let step = 0; step < queue.length; step++) {
    const { sections, starts } = queue[step] as (typeof queue)[number];
    if (sections.length > least + MOST.doubt) break;
    const tests = sections.some(({ kind }) => kind !== 'header') ? testsFrom(rows, sections, starts[0] as number) : [];
    const left = rows.length - (tests.at(-1)?.at(-1) ?? 0);
    const isEnded = left === 1 && rows.at(-1)?.every((token) => integerIn(token) <= 0);
    if (tests.length > 0 && (left === 0 || isEnded) && (starts[0] === 0 || tests.length === testCount)) {
      const isUncounted = starts[0] === 0 && tests.length > 1 && !isEnded;
      const doubt = sections.length + 2 * (raggedness(rows, sections, tests) + Number(isUncounted));
      found.push({ sections, tests, doubt });
      least = Math.min(least, doubt);
    }
    for (const section of sections.length < MOST.sections ? nextSections(rows, sections, starts) : []) {
      const end = endOf(rows, starts, section);
      // A first test may have an empty table, but sections that explain nothing would crowd out those that do.
      const isIdle = end === starts.at(-1) && starts.at(-1) === starts.at(-2);
      if (end !== undefined && !isIdle && queue.length < MOST.steps)
        queue.push({ sections: [...sections, section], starts: [...starts, end] });
    }
  }
  return found
    .map((layout) => ({ ...layout, doubt: layout.doubt - least }))
    .filter(({ doubt }) => doubt <= MOST.doubt)
    .sort((left, right) => left.doubt - right.doubt)
    .slice(0, MOST.layouts);
}
