// What a project's settings for jest or vitest say. They are code, so they are parsed and never run.
import { posix } from 'node:path';
import type { Settings } from '../../runtime/suite/messages.ts';
import { jsonIn } from '../languages/node/config.ts';
import { type SourceFile, textOf } from '../source.ts';
import { walkSyntax } from '../syntax.ts';

const SWITCHES = ['clearMocks', 'resetMocks', 'mockReset', 'restoreMocks', 'unstubGlobals', 'unstubEnvs'];
/** These change what tests do, and are not applied. */
const UNHEEDED = ['setupFiles', 'setupFilesAfterEnv', 'globalSetup', 'fakeTimers', 'moduleNameMapper', 'alias'];
const ENVIRONMENTS = ['testEnvironment', 'environment'];

export interface SettingsFile {
  file: SourceFile;
  settings: Settings;
  unheeded: string[];
}

/** Every property at any depth, with the source of its value. */
async function propertiesIn(file: SourceFile): Promise<Map<string, string>> {
  const { parser } = await import('@lezer/javascript');
  const isPackage = posix.basename(file.key) === 'package.json';
  const json = file.key.endsWith('.json') && (isPackage ? (jsonIn(file).jest ?? {}) : jsonIn(file));
  const text = json ? `(${JSON.stringify(json)})` : textOf(file);
  const properties = new Map<string, string>();
  const unquoted = ({ name, from, to }: { name: string; from: number; to: number }): string =>
    name === 'String' ? text.slice(from + 1, to - 1) : text.slice(from, to);
  await walkSyntax(parser.configure({ dialect: 'ts' }), text, ({ name, node }) => {
    if (name === 'Property' && node.firstChild && node.lastChild)
      properties.set(unquoted(node.firstChild), unquoted(node.lastChild));
  });
  return properties;
}

export async function readSettings(file: SourceFile): Promise<SettingsFile> {
  const found: SettingsFile = { file, settings: {}, unheeded: [] };
  for (const [name, value] of await propertiesIn(file)) {
    const number = Number(value.replaceAll('_', ''));
    if (SWITCHES.includes(name) && ['true', 'false'].includes(value))
      Reflect.set(found.settings, name, value === 'true');
    else if (name === 'testTimeout' && number > 0) found.settings.testTimeout = number;
    else if ([...SWITCHES, ...UNHEEDED, 'testTimeout'].includes(name)) found.unheeded.push(name);
    else if (ENVIRONMENTS.includes(name) && value !== 'node') found.unheeded.push(name);
  }
  return found;
}

/** Those of the folders above a test file, where the nearer ones win. */
export function settingsFor(key: string, all: SettingsFile[]): Settings {
  const depthOf = ({ file }: SettingsFile): number => file.key.split('/').length;
  const above = all.filter(({ file }) => `/${key}`.startsWith(posix.join('/', posix.dirname(file.key), '/')));
  const merged: Settings = {};
  for (const { file, settings } of above.sort((left, right) => depthOf(left) - depthOf(right))) {
    Object.assign(merged, settings);
    if (posix.basename(file.key) !== 'package.json') continue;
    const { dependencies, devDependencies } = jsonIn(file) as Record<string, Record<string, unknown> | undefined>;
    const [major] = /\d+/.exec(String(devDependencies?.vitest ?? dependencies?.vitest)) ?? [];
    if (major) merged.restoringResets = Number(major) < 3;
  }
  return merged;
}
