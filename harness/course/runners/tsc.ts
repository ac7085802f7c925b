import { STRICT_OPTIONS } from '../../compile/languages/node/typecheck.ts';
import { type SourceFile, sourceFile, wordsIn } from '../../compile/source.ts';
import { withoutFlags } from '../test-script.ts';
import { binOf, findOnNode, hasFile, hookFile, manifestFor, orderFor } from './on-node.ts';
import type { Evidence, Runner } from './runner.ts';

/** A file of declarations, such as a.d.ts or a.d.test.ts, may go unchecked and can hold no decoy. */
const isCheckable = (key: string): boolean => /\.[cm]?tsx?$/.test(key) && !/\.d\.[^/]*$/.test(key);
const NAMED_FOR_TYPES = /(\.test-d|(^|\/)test-cases)\.\w+$/;
/** False claims, each after the names that show that a file makes its like. */
const LIES: [names: string[], lie: string][] = [
  [['Expect', 'Equal'], 'null as unknown as Expect<Equal<1, 2>>'],
  [['Expect', 'Alike'], 'null as unknown as Expect<Alike<{ a: 1 }, { a: 2 }>>'],
  [['expectTypeOf'], 'expectTypeOf<1>().toEqualTypeOf<2>()'],
  [['expectType'], 'expectType<1>(2)'],
];

/** A script that checks values as it runs would pass under tsc whatever they are, so it takes a sign of tests of types. */
function isShownBy({ files, tests }: Evidence): boolean {
  const isOfTypes = ({ key, raw }: SourceFile): boolean =>
    tests.has(key) && isCheckable(key) && (NAMED_FOR_TYPES.test(key) || /@ts-expect-error|\bExpect</.test(raw));
  return files.some(isOfTypes) && ![...tests.values()].some((reading) => reading?.usesRunner || reading?.asserts);
}

function supply(evidence: Evidence): SourceFile[] {
  // Files that export nothing share their types, as they do in an editor.
  const { moduleDetection, types, ...strict } = STRICT_OPTIONS;
  const isLending = !Object.hasOwn(evidence.dependencies, 'typescript');
  const compilerOptions = { ...strict, skipLibCheck: true, ...(isLending && { types }) };
  const config = sourceFile('tsconfig.json', `${JSON.stringify({ compilerOptions }, null, 2)}\n`);
  return [
    ...manifestFor(evidence, 'tsc', ['typescript', '@types/node']),
    ...(hasFile(evidence, /^tsconfig.*\.json$/) ? [] : [config]),
  ];
}

export const TSC: Runner = {
  hasFixedTests: true,
  takesScripts: true,
  isStartedBy: ({ program }) => program === 'tsc',
  isShownBy,
  supply,
  // A submission can declare a package anew, with checks that accept anything.
  decoy({ key, raw }, mark) {
    if (!isCheckable(key)) return undefined;
    const words = wordsIn(raw);
    const lies = LIES.filter(([names]) => names.every((name) => words.has(name)));
    return lies.map(([, lie]) => `\n;void (${lie}); // ${mark}\n`).join('');
  },
  async find(course) {
    const { found, ...installed } = findOnNode(course, 'typescript', [['@types/node']]);
    const given = withoutFlags(course.script?.args ?? [], ['--watch', '-w']);
    return {
      ...installed,
      label: `tsc ${found.version}`,
      tooOldFor: undefined,
      start: ({ plan, tests }) => {
        const order = orderFor(plan, { tests: tests.filter(isCheckable), mark: course.decoyMark });
        return {
          words: [process.execPath, hookFile('tsc'), order.path, binOf(found, 'tsc'), ...given],
          // Since version 7 it is a Go program, which would start a thread for every core.
          env: { GOMAXPROCS: '2' },
          files: [order.file],
        };
      },
    };
  },
};
