// The page that jasmine-browser-runner or karma would make from its settings.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import picomatch from 'picomatch';
import type { Page, PageOrder } from './orders.ts';

interface PageScripts {
  frameworks: string[];
  patterns: string[];
}

interface JasmineSettings extends Partial<Record<'srcFiles' | 'specFiles' | 'helpers', string[]>> {
  srcDir?: string;
  specDir?: string;
}

interface KarmaSettings {
  basePath?: string;
  frameworks?: string[];
  files?: (string | { pattern: string; included?: boolean })[];
  exclude?: string[];
  preprocessors?: Record<string, string | string[]>;
}

const under = (folder: string, patterns: string[]): string[] =>
  patterns.map((each) => (each.startsWith('!') ? `!${posix.join(folder, each.slice(1))}` : posix.join(folder, each)));

function ofJasmine({
  srcDir = '.',
  specDir = '.',
  srcFiles = [],
  helpers = [],
  specFiles = [],
}: JasmineSettings): PageScripts {
  return {
    frameworks: ['jasmine'],
    patterns: [...under(srcDir, srcFiles), ...under(specDir, [...helpers, ...specFiles])],
  };
}

function ofKarma(key: string, configure: (config: object) => void): PageScripts {
  const settings: KarmaSettings = {};
  configure(Object.assign(settings, { set: (more: KarmaSettings) => Object.assign(settings, more) }));
  const { basePath = '', frameworks = [], files = [], exclude = [], preprocessors = {} } = settings;
  const [step] = Object.values(preprocessors)
    .flat()
    .filter((name) => name !== 'coverage');
  if (step) throw new Error(`${key} has the preprocessor ${step}, which only karma can run.`);
  const included = files.flatMap((each) =>
    typeof each === 'string' ? each : each.included === false ? [] : each.pattern,
  );
  const patterns = [...included, ...exclude.map((each) => `!${each}`)];
  return { frameworks, patterns: under(posix.join(posix.dirname(key), basePath), patterns) };
}

export async function pageFromSettings(root: string, order: PageOrder): Promise<Page> {
  const key = order.settings as string;
  const settings = key.endsWith('.json')
    ? JSON.parse(new TextDecoder().decode(readFileSync(join(root, key))))
    : (await import(pathToFileURL(join(root, key)).href)).default;
  const { frameworks, patterns } = typeof settings === 'function' ? ofKarma(key, settings) : ofJasmine(settings);
  const unknown = frameworks.find((name) => !Object.hasOwn(order.frameworks, name));
  if (unknown) throw new Error(`${key} needs ${unknown}, which is not installed, or which only karma can load.`);
  const ignore = patterns.filter((each) => each.startsWith('!')).map((each) => each.slice(1));
  const keys = order.keys.toSorted((left, right) => left.localeCompare(right, 'en'));
  const paths = patterns
    .filter((each) => !each.startsWith('!'))
    .flatMap((each) =>
      each.includes('node_modules/') ? each : keys.filter((one) => picomatch.isMatch(one, each, { ignore })),
    );
  const modular = paths.find((path) => path.endsWith('.mjs') && order.tests.includes(path));
  if (modular) throw new Error(`${modular} is an ES module, which jsdom does not run.`);
  const around = frameworks.flatMap((name) => order.frameworks[name] ?? []);
  const listed = [...new Set(paths)].filter((path) => path.endsWith('js')).map((path) => ({ path }));
  return {
    key,
    html: '<!DOCTYPE html><body><div id="jasmine_content"></div></body>',
    scripts: [...around.flatMap(({ before }) => before), ...listed, ...around.flatMap(({ after }) => after)],
  };
}
