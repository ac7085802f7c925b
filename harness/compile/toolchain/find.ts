import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import which from 'which';
import { InputError } from '../../model/errors.ts';
import type { LanguageSettings } from '../../model/language.ts';
import { askTool } from '../../sandbox/ask-tool.ts';
import { isFolder, visibleEntries } from '../../system/files.ts';

import { type Stamps, stampsOf } from './stamps.ts';

const SYSTEM_PREFIXES = ['/', '/usr', '/usr/local'];
const TOOLCHAIN_FOLDERS = /^(bin|lib|lib64|libexec|include|conf|.*-linux-gnu)$/;

/** A language as this machine has it. */
export interface Toolchain {
  language: LanguageSettings;
  version: string;
  /** The path of each tool, by the name that the commands call it. */
  tools: Record<string, string>;
  readable: string[];
  /** Of its tools, and of what its settings let it read. */
  stamps: Stamps;
}

export function missingToolchain({ name }: LanguageSettings, cause: string): InputError {
  return new InputError(
    `${name} cannot be judged here: ${cause}.`,
    'Install its toolchain, or set its commands in tiltyard.yaml.',
  );
}

async function findTool(language: LanguageSettings, name: string): Promise<string> {
  const onPath = await which(name, { nothrow: true });
  if (!onPath) throw missingToolchain(language, `${name} is not on PATH`);
  const path = language.locate ? await askTool(onPath, language.locate) : onPath;
  if (!path) throw missingToolchain(language, `${onPath} does not start`);
  return path;
}

function foldersUnder(folder: string, wanted: RegExp): string[] {
  const names = isFolder(folder) ? visibleEntries(folder).map(({ name }) => name) : [];
  return names.filter((name) => wanted.test(name)).map((name) => join(folder, name));
}

/** The program and library folders of the system and of wherever the tools are installed, but not, say, /usr/src. */
function toolchainFolders(tools: string[]): string[] {
  const homes = tools.map((tool) => dirname(realpathSync(tool)));
  const prefixes = [...SYSTEM_PREFIXES, ...homes.filter((home) => basename(home) === 'bin').map(dirname)];
  // Debian keeps part of each JDK under /etc.
  const folders = [
    ...prefixes.flatMap((prefix) => foldersUnder(prefix, TOOLCHAIN_FOLDERS)),
    ...foldersUnder('/etc', /^java/),
  ];
  return [...new Set([...tools, ...folders.filter(isFolder)].map((path) => realpathSync(path)))];
}

export async function findToolchain(language: LanguageSettings): Promise<Toolchain> {
  const names = [language.compile?.[0], language.run[0]].filter(
    (name): name is string => !!name && !name.includes('{'),
  );
  const tools: Toolchain['tools'] = {};
  for (const name of new Set(names)) tools[name] = await findTool(language, name);
  const paths = Object.values(tools);
  const version = (paths[0] && (await askTool(paths[0], ['--version']))) || language.name;
  const { readable = [] } = language;
  const stamps = stampsOf([...paths, ...readable]);
  return { language, version, tools, stamps, readable: [...toolchainFolders(paths), ...readable] };
}
