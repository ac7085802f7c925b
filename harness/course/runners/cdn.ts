// Tests have no network, so a page's script from a CDN is taken from the installed package of that name.
import { join, posix } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { isFile } from '../../system/files.ts';
import { findPackage, homeOf, installCommand } from '../npm-packages.ts';
import type { Course } from '../suite.ts';

const ADDRESSES = [
  /\/\/(?:unpkg\.com|cdn\.jsdelivr\.net\/npm)\/(?<name>(?:@[^/]+\/)?[^/@]+)(?:@(?<version>[^/]+))?(?:\/(?<file>.*))?$/,
  /\/ajax\/libs\/(?<name>[^/]+?)(?:\.js)?\/(?<version>[^/]+)\/(?<file>.+)$/,
  /\/\/code\.jquery\.com\/(?<name>jquery)-(?<version>[\d.]*\d)/,
];
/** Where packages keep their builds for a browser. */
const FOLDERS = ['.', 'lib/jasmine-core', 'dist', 'pkg'];

export function installedCopyOf(address: string, course: Course): string {
  const parts = ADDRESSES.map((pattern) => pattern.exec(address)?.groups).find(Boolean);
  const keepACopy = `Save it in the course's folder, load it from there, and list it under provided.`;
  if (!parts?.name)
    throw new InputError('unsupported', `The page loads ${address}, and tests have no network.`, keepACopy);
  const name = parts.name === 'jasmine' ? 'jasmine-core' : parts.name;
  const [found, major] = [findPackage(name, homeOf(course)), /^\d+/.exec(parts.version ?? '')?.[0]];
  if (!found || (major !== undefined && !found.version.startsWith(`${major}.`)))
    throw new InputError(
      'missing-tool',
      `The page loads ${address}. Tests have no network, and ${found ? `the installed ${name} is ${found.version}` : `${name} is not installed`}.`,
      installCommand(course, [major ? `${name}@${parts.version}` : name]),
    );
  const file = posix.join('/', parts.file || `${name}.js`);
  const paths = FOLDERS.flatMap((folder) =>
    [file, file.replace('.min.', '.')].map((each) => join(found.folder, folder, each)),
  );
  const path = paths.find(isFile);
  if (path) return path;
  throw new InputError(
    'bad-problem',
    `The page loads ${address}, and ${name} ${found.version} has no such file.`,
    keepACopy,
  );
}
