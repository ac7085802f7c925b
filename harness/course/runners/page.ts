// A course whose scripts a browser would load, by a page or by a runner's settings. Its own jasmine or mocha runs in jsdom.
import { join, posix } from 'node:path';
import { jsonIn } from '../../compile/languages/node/config.ts';
import type { SourceFile } from '../../compile/source.ts';
import { InputError } from '../../model/errors.ts';
import type { PageOrder, PageScript } from '../../runtime/runners/orders.ts';
import { isFile } from '../../system/files.ts';
import { findPackage, homeOf, installCommand } from '../npm-packages.ts';
import type { Course } from '../suite.ts';
import { installedCopyOf } from './cdn.ts';
import { findOnNode, hookFile, orderFor } from './on-node.ts';
import { isRemote, pagesAmong, pathsIn } from './pages.ts';
import type { Evidence, Runner } from './runner.ts';

const SETTINGS = /(^|\/)(jasmine-browser\.(json|[cm]?js)|karma\.conf\.c?js)$/;
/** A framework or a library that the course keeps a copy of. */
const VENDORED =
  /(^|\/)((jasmine|mocha|chai|sinon)([-.][^/]*)?|vendors?)\/|(^|\/)((jasmine|mocha|chai|sinon|jquery)([-.][^/]*)?|boot\d?)\.js$|\.min\.js$/i;
const IN_PACKAGE = /(?:^|\/)node_modules\/((?:@[^/]+\/)?[^/]+)\/(.+)/;

const settingsAmong = (files: SourceFile[]): SourceFile | undefined => files.find(({ key }) => SETTINGS.test(key));
const isPaged = ({ files }: Evidence): boolean => settingsAmong(files) !== undefined || pagesAmong(files).length > 0;

/** Those that are named in full. What a pattern stands for shows only in the course's own files. */
function loads({ files }: Evidence): string[] {
  const { srcDir = '.', srcFiles = [] } = jsonIn(settingsAmong(files.filter(({ key }) => key.endsWith('.json'))));
  const named = [srcFiles].flat().filter((name) => typeof name === 'string' && !/[*?{!]/.test(name));
  const paths = [...pagesAmong(files).flatMap(pathsIn), ...named.map((name) => posix.join(`${srcDir}`, `${name}`))];
  return paths.filter((path) => !isRemote(path) && !IN_PACKAGE.test(path) && path !== 'testem.js');
}

function located(script: PageScript, course: Course): PageScript {
  if ('code' in script) return script;
  if (isRemote(script.path)) return { path: installedCopyOf(script.path, course) };
  const [, name, file = ''] = IN_PACKAGE.exec(script.path) ?? [];
  if (!name) return script;
  const found = findPackage(name, homeOf(course));
  if (found && isFile(join(found.folder, file))) return { path: join(found.folder, file) };
  throw new InputError(
    'missing-tool',
    `The page loads ${script.path}, which is not installed.`,
    installCommand(course, [name]),
  );
}

/** As karma's adapters and jasmine-browser-runner load them. */
function frameworksOf(course: Course): PageOrder['frameworks'] {
  const framework = (name: string, files: string[], [first, last] = ['', '']): PageOrder['frameworks'][string][] => {
    const found = findPackage(name, homeOf(course));
    const scripts = found
      ? files.map((file) => ({ path: join(found.folder, file) })).filter(({ path }) => isFile(path))
      : [];
    return scripts.length > 0 ? [{ before: [...scripts, { code: first }], after: [{ code: last }] }] : [];
  };
  const ofJasmine = ['jasmine', 'jasmine-html', 'boot', 'boot0', 'boot1'].map((name) => `lib/jasmine-core/${name}.js`);
  const all = {
    jasmine: framework('jasmine-core', ofJasmine),
    mocha: framework('mocha', ['mocha.js'], ["mocha.setup('bdd')", 'mocha.run()']),
    chai: framework('chai', ['chai.js'], ['var { expect, assert } = chai, should = chai.should()', '']),
    sinon: framework('sinon', ['pkg/sinon.js']),
  };
  return Object.fromEntries(Object.entries(all).flatMap(([name, found]) => found.map((each) => [name, each])));
}

export const PAGE: Runner = {
  hasFixedTests: true,
  isStartedBy: ({ program }) => program === 'jasmine-browser-runner' || program === 'karma',
  isDeclaredBy: isPaged,
  isShownBy: isPaged,
  owns: (evidence) => [
    ...pagesAmong(evidence.files).map(({ key }) => key),
    ...evidence.files.map(({ key }) => key).filter((key) => VENDORED.test(key)),
  ],
  loads,
  async find(course) {
    const { found, ...installed } = findOnNode(course, 'jsdom', []);
    const [settings, all] = [settingsAmong(course.files)?.key, pagesAmong(course.files)];
    const read = settings !== undefined && (course.script || all.length === 0) ? [] : all;
    const modular = read.find(({ hasModules }) => hasModules);
    if (modular)
      throw new InputError(
        'unsupported',
        `${modular.key} loads ES modules, which jsdom does not run.`,
        'Tests that import what they need can run with no page: use "runner: vitest", "runner: mocha" or "runner: jasmine".',
      );
    if (read.length === 0 && settings === undefined)
      throw new InputError(
        'bad-problem',
        'The course has no page that loads jasmine.js or mocha.js, no jasmine-browser.json and no karma.conf.js.',
        'Add the page that students open, such as SpecRunner.html.',
      );
    if (course.modules.length + Object.keys(course.ownCopies).length === 0)
      throw new InputError(
        'ambiguous',
        `${read[0]?.key ?? settings} does not show which scripts students write.`,
        'Put an empty file in the place of each, where it is loaded from.',
      );
    const pages = read.map((page) => ({ ...page, scripts: page.scripts.map((script) => located(script, course)) }));
    const frameworks = frameworksOf(course);
    return {
      ...installed,
      label: `${read[0]?.key ?? settings} in jsdom ${found.version}`,
      start: ({ plan, tests, submitted }) => {
        const teachers = course.files.map(({ key }) => key);
        const keys = [...new Set([...teachers, ...submitted])];
        const order = orderFor<PageOrder>(plan, { pages, settings, frameworks, tests, teachers, keys });
        return {
          words: [process.execPath, hookFile('page'), order.path],
          env: { TILTYARD_RUNNER: join(found.folder, 'package.json') },
          files: [order.file],
        };
      },
    };
  },
};
