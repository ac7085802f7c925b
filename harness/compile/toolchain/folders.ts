// Where tools are installed, which is what a confined one may read.

import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { carveOut } from '../../sandbox/carve.ts';
import { isFolder, realPathOf, visibleEntries } from '../../system/files.ts';
import { foldersOnPath } from '../../system/permitted-paths.ts';
import type { LibraryFolder } from './stamps.ts';

const SYSTEM_PREFIXES = ['/', '/usr', '/usr/local'];
const MOST_LIBRARY_DEPTH = 12;
const TOOLCHAIN_FOLDERS = /^(bin|lib|lib64|libexec|include|conf|.*-linux-gnu)$/;

function foldersUnder(folder: string, wanted: RegExp): string[] {
  const names = isFolder(folder) ? visibleEntries(folder).map(({ name }) => name) : [];
  return names.filter((name) => wanted.test(name)).map((name) => join(folder, name));
}

/** The program and library folders of the system and of wherever the tools are installed, but not, say, /usr/src. */
export function toolchainFolders(tools: string[]): string[] {
  const homes = tools.map((tool) => dirname(realpathSync(tool)));
  const prefixes = [...SYSTEM_PREFIXES, ...homes.filter((home) => basename(home) === 'bin').map(dirname)];
  // Debian keeps part of each JDK under /etc.
  const folders = [
    ...prefixes.flatMap((prefix) => foldersUnder(prefix, TOOLCHAIN_FOLDERS)),
    ...foldersUnder('/etc', /^java/),
  ];
  return [...new Set([...tools, ...folders.filter(isFolder)].map((path) => realpathSync(path)))];
}

/** For a toolchain that does not say what it reads: its own installation, the system's headers, and lib/<tool>. */
export function likelyLibraries({ tools }: { tools: Record<string, string> }): LibraryFolder[] {
  const system = toolchainFolders([]);
  const stems = Object.keys(tools).flatMap((name) => /^[a-z]+/i.exec(basename(name))?.[0] ?? []);
  return toolchainFolders(Object.values(tools))
    .flatMap((path) => {
      if (!system.includes(path) || basename(path) === 'include') return path;
      const named = basename(path) === 'bin' ? [] : stems.map((stem) => new RegExp(`^${stem}[-.\\d]*$`));
      return named.flatMap((name) => foldersUnder(path, name));
    })
    .map((path) => [path, MOST_LIBRARY_DEPTH]);
}

/** All of /usr, but for where people keep their own projects. */
export function systemSoftware(): string[] {
  return isFolder('/usr') ? carveOut(['/usr'], ['/usr/src', '/usr/local/src']) : [];
}

/** pyenv, rbenv, asdf and mise keep what they install beside their shims. */
export function versionManagers(): string[] {
  return foldersOnPath()
    .filter((folder) => basename(folder) === 'shims' && dirname(folder) !== homedir())
    .map((folder) => realPathOf(dirname(folder)));
}
