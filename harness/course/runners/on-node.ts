// What the runners that are npm packages share.
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { newerNodeFor } from '../../compile/languages/node/newer.ts';
import { packageNameIn } from '../../compile/languages/node/packages/store.ts';
import { type SourceFile, sourceFile, textOf } from '../../compile/source.ts';
import { InputError } from '../../model/errors.ts';
import type { RunnerPlan } from '../../runtime/runners/messages.ts';
import { packageFile } from '../../system/installation.ts';
import { findPackage, homeOf, installCommand, ownPackage, type Package, packageRoots } from '../npm-packages.ts';
import type { Course } from '../suite.ts';
import type { Evidence, Installed } from './runner.ts';

const MISSING =
  /(?:Cannot find (?:module|package|dependency)|Failed to resolve import|Preset|Test environment|Module) ['"]?(@?\w[\w./-]*)/;
/** TypeScript's own advice. */
const NO_TYPES = /Try `npm i (?:--save-dev )?(@types\/[\w.-]+)`/;

/** Under node_modules, so that no runner compiles it, and beside the course's packages, so that it can import them. */
export const SHIMS = '.tiltyard/node_modules';

export const hookFile = (name: string): string => packageFile('dist', 'runtime', 'runners', `${name}.cjs`);

/** What a hook is told besides the plan: a file for the course's folder, and the path to give the hook. */
export function orderFor<Order>({ root }: RunnerPlan, order: Order): { file: SourceFile; path: string } {
  const file = sourceFile(`${SHIMS}/order.json`, JSON.stringify(order));
  return { file, path: join(root, file.key) };
}

export const hasFile = ({ files }: Evidence, name: RegExp): boolean =>
  files.some(({ key }) => name.test(posix.basename(key)));

export const importsAny = ({ tests }: Evidence, ...names: string[]): boolean =>
  [...tests.values()].some((reading) => reading?.imports.some(({ name }) => names.includes(name)));

export const usesAny = ({ tests }: Evidence, ...names: string[]): boolean =>
  [...tests.values()].some((reading) => reading?.globals.some((name) => names.includes(name)));

export function binOf({ folder, bin }: Package, name: string): string {
  return join(folder, (typeof bin === 'string' ? bin : bin?.[name]) ?? '');
}

/** A package.json that is enough for `npm install` and `npm test`, where the course has none. */
export function manifestFor(evidence: Evidence, test: string, packages: string[]): SourceFile[] {
  if (hasFile(evidence, /^package\.json$/)) return [];
  const devDependencies = Object.fromEntries(packages.map((name) => [name, `^${ownPackage(name).version}`]));
  return [
    sourceFile('package.json', `${JSON.stringify({ private: true, scripts: { test }, devDependencies }, null, 2)}\n`),
  ];
}

export function lackIn(course: Course): Installed['lackIn'] {
  return (message) => {
    const name = packageNameIn((NO_TYPES.exec(message) ?? MISSING.exec(message))?.[1] ?? '');
    if (!name || isBuiltin(name) || findPackage(name, homeOf(course))) return undefined;
    return {
      name,
      fix: String(installCommand(course, name === 'ts-jest' ? ['jest', name, 'typescript@5', '@types/jest'] : [name])),
    };
  };
}

/** A method that the submission calls and nowhere defines is taken to be a built-in's. */
export function tooOldFor(message: string, files: SourceFile[]): ReturnType<typeof newerNodeFor> {
  const code = files.map(textOf).join('\n');
  const isOnlyCalled = (name: string): boolean =>
    code.includes(name) && code.split(name).length === code.split(`.${name}(`).length;
  const lack = newerNodeFor(message, (name) => code.includes(name));
  return lack?.probe ? newerNodeFor(message, isOnlyCalled) : lack;
}

/** The course's own, or else tiltyard's where `lent` has chains of the packages that go with that. */
export function findOnNode(
  course: Course,
  name: string,
  lent?: string[][],
): Omit<Installed, 'start'> & { found: Package } {
  const own = findPackage(name, homeOf(course));
  const isLending = lent !== undefined && !Object.hasOwn(course.dependencies, name);
  const found = own ?? (isLending ? ownPackage(name) : undefined);
  if (!found)
    throw new InputError(
      'missing-tool',
      `The course's tests need ${name}, which is not installed.`,
      installCommand(course, [name]),
    );
  const packages = isLending ? [[name], ...lent].map((chain) => [chain.at(-1), ownPackage(...chain).folder]) : [];
  return {
    found,
    label: `${name} ${found.version}`,
    stamp: found.version,
    readable: isLending ? packageRoots(packageFile()).map(({ folder }) => folder) : [],
    lent: Object.fromEntries(packages),
    lackIn: lackIn(course),
    tooOldFor,
  };
}
