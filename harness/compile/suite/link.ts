// Builds a submission into the table of modules that the tests import from.
import { posix } from 'node:path';
import type { Diagnostic } from '../../model/result.ts';
import type { PlacedFile } from '../../sandbox/sandbox.ts';
import { Languages } from '../languages/table.ts';
import type { Program } from '../program.ts';
import { Survey } from '../project/survey.ts';
import {
  bytesOf,
  codeOf,
  type Source,
  type SourceFile,
  sourceFile,
  textOf,
  wordsIn,
  workingFilesOf,
} from '../source.ts';
import { isScript, sharedEnding } from './find-modules.ts';
import { moduleId, type Suite } from './suite.ts';

const TABLE = 'tiltyard-modules.ts';

type Build = (source: Source) => Promise<Program | Diagnostic[]>;

/** The submission's files and the provided ones in one tree, however deep each side keeps the modules. */
function merged(
  { files }: Source,
  { provided, code }: Suite,
): { files: SourceFile[]; laidOver: Map<string, SourceFile> } {
  const { key, standsFor: [id = ''] = [] } = files[0];
  const [own, wanted] = [moduleId(key), id].map((path) => path.split('/')) as [string[], string[]];
  const shared = Math.max(1, sharedEnding(id, moduleId(key)));
  const [ownTop, wantedTop] = [own, wanted].map((names) => names.slice(0, -shared)) as [string[], string[]];
  // A submission that lacks the folders above a module gains them.
  const padding = wantedTop.slice(0, Math.max(0, wantedTop.length - ownTop.length));
  const placeOf = (each: string): string =>
    posix.join(...padding, ...ownTop, posix.relative(`/${wantedTop.join('/')}`, `/${each}`));
  const laidOver = new Map(
    provided
      .filter((file) => !code[file.key]?.usesFramework)
      .map((file): [string, SourceFile] => [file.key, { ...file, key: placeOf(file.key), role: 'spare' }]),
  );
  const taken = new Set(Array.from(laidOver.values(), (file) => moduleId(file.key)));
  const moved = files.map((file) => ({ ...file, key: posix.join(...padding, file.key) }));
  return {
    files: [...moved.filter((file) => file.standsFor?.length || !taken.has(moduleId(file.key))), ...laidOver.values()],
    laidOver,
  };
}

/** Tests may read the provided files and the submission's own, at the paths that they have in the problem. */
export function filesForTests(source: Source | undefined, { provided }: Suite): PlacedFile[] {
  const asImported = (source?.files ?? []).flatMap((file) =>
    (file.standsFor ?? []).map((id) => ({
      key: id + (id.endsWith('.json') ? '' : posix.extname(file.key)),
      content: bytesOf(file),
    })),
  );
  return [
    ...(source ? workingFilesOf(source) : []),
    ...asImported,
    ...provided.map((file) => ({ key: file.key, content: bytesOf(file) })),
  ];
}

const described = ({ message, location }: Diagnostic, { path }: SourceFile): string =>
  `${location ? `${location.file}:${location.line}` : path} does not compile: ${message}`;

/** A module that is missing or does not compile fails only the tests that import it, unless none is left. */
export async function linkForTests(
  source: Source,
  suite: Suite,
  build: Build,
  signal: AbortSignal,
): Promise<Program | Diagnostic[]> {
  const [first] = source.files;
  if (!isScript(first.key) && !first.key.endsWith('.json'))
    return [{ message: `The tests import TypeScript or JavaScript, and ${first.path} is neither.` }];
  const { files, laidOver } = merged(source, suite);
  const modules = files.filter(({ standsFor }) => standsFor?.length);
  const home = posix.dirname((modules[0] as SourceFile).key);
  const reached = laidOver.size > 0 ? await new Survey(files, new Languages(), signal).reach(modules) : undefined;

  // ES modules are strict, and a bundle is so as a whole or not at all.
  const directive = codeOf(source).some((file) => /js$/.test(file.key) && wordsIn(textOf(file)).has('exports'))
    ? ''
    : "'use strict';";

  const attempt = async (broken: Map<SourceFile, string>, isAsync = false): Promise<Program | Diagnostic[]> => {
    const pathTo = ({ key }: SourceFile): string => JSON.stringify(`./${posix.relative(`/${home}`, `/${key}`)}`);
    const loader = (file: SourceFile): string => `() => ${isAsync ? 'import' : 'require'}(${pathTo(file)})`;
    const submitted = suite.modules.map((id) => {
      const file = modules.find(({ standsFor }) => standsFor?.includes(id));
      const fault = file ? broken.get(file) : `The submission has no ${id}.`;
      return `[${JSON.stringify(id)}]: ${file && fault === undefined ? loader(file) : `() => { throw ${JSON.stringify(fault)}; }`}`;
    });
    const shared = [...laidOver].flatMap(([key, file]) =>
      reached?.has(file) ? `[${JSON.stringify(key)}]: ${loader(file)}` : [],
    );
    const table = [
      // These bring the files to the type checker.
      ...modules
        .filter((file) => !broken.has(file) && isScript(file.key))
        .map((file) => `import type {} from ${pathTo(file)};`),
      `export const isAsync = ${isAsync}, submitted = { ${submitted.join(', ')} }, shared = { ${shared.join(', ')} };`,
      ...(isAsync ? ['await undefined;'] : []),
    ];
    const entry = sourceFile(posix.join(home, TABLE), `// @ts-nocheck\n${directive}${table.join('\n')}`);
    const built = await build({ name: source.name, files: [entry, ...files] });
    const needsAwait = Array.isArray(built) && built.some(({ message }) => /top-level await/i.test(message));
    return needsAwait && !isAsync ? attempt(broken, true) : built;
  };

  const whole = await attempt(new Map());
  if (!Array.isArray(whole) || modules.length === 1) return whole;
  const broken = new Map<SourceFile, string>();
  for (const file of modules) {
    const alone = await attempt(new Map(modules.filter((other) => other !== file).map((other) => [other, ''])));
    if (Array.isArray(alone)) broken.set(file, described(alone[0] as Diagnostic, file));
    else alone.dispose();
  }
  return broken.size === modules.length ? whole : attempt(broken);
}
