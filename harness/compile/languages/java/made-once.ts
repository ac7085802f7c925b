// What is made once for each JDK, and kept in the cache.

import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../../../sandbox/execute.ts';
import { CachedPath } from '../../../system/cache/cached-path.ts';
import { digestOf, isFile, pathsUnder } from '../../../system/files.ts';
import { packageFile } from '../../../system/installation.ts';
import { sourceFile } from '../../source.ts';
import type { Build } from '../../toolchain/build.ts';
import { builtOnce } from '../../toolchain/own-build.ts';
import { SMALL_JVM } from '../jvm.ts';

/** By default, the compiler. */
interface Step {
  flags?: string[];
  template?: string[];
}

const ARCHIVE = 'classes.jsa';
/** With these a program could get at the host's own streams. */
const OWN_STREAMS = ['java/io/FileDescriptor', '/dev/std'];

/** The folder with what the steps write, given one of the sources beside this file. Nothing if a step fails. */
function keptOutput(other: Build, name: string, stepsFor: (out: string) => Step[]): Promise<string | undefined> {
  const file = sourceFile(name, readFileSync(packageFile('harness', 'compile', 'languages', 'java', name)));
  const cached = new CachedPath('jvm', digestOf([other.toolchain, file, stepsFor('')]));
  cached.hold();
  const make = async (build: Build): Promise<void> => {
    for (const { flags = [], template } of stepsFor(build.out))
      if ((await build.run([...flags, file], { template })).exitCode !== 0) return;
    cached.write((draft) => cpSync(build.out, draft, { recursive: true }));
  };
  return builtOnce(other, { cached, file, make });
}

/** From Java 13, a JVM can map the classes that it needs from an archive, which is quicker than loading them. */
async function archiveOf(build: Build, stepsFor: (out: string) => Step[]): Promise<string | undefined> {
  if (!(Number(/^javac (\d+)/.exec(build.toolchain.version)?.[1]) >= 13)) return undefined;
  const folder = await keptOutput(build, 'Rehearsal.java', stepsFor);
  return folder && isFile(join(folder, ARCHIVE)) ? join(folder, ARCHIVE) : undefined;
}

/** Loading javac's own classes is nearly half of a small compile. */
export const javacArchiveFor = (build: Build): Promise<string | undefined> =>
  archiveOf(build, (out) => [{ flags: [`-J-XX:ArchiveClassesAtExit=${join(out, ARCHIVE)}`] }]);

/** What programs commonly need. The JDK's own archive lacks Scanner, for one. */
export async function runArchiveFor(build: Build): Promise<string | undefined> {
  if (!build.settings.run.includes('{archive}')) return undefined;
  const java = [build.settings.run[0] as string, ...SMALL_JVM, '-Xmx512m'];
  return archiveOf(build, (out) => {
    const [list, archive] = [join(out, 'classes.txt'), join(out, ARCHIVE)];
    return [
      {},
      { template: [...java, '-Xshare:off', `-XX:DumpLoadedClassList=${list}`, '-cp', out, 'Rehearsal'] },
      { template: [...java, '-Xshare:dump', `-XX:SharedClassListFile=${list}`, `-XX:SharedArchiveFile=${archive}`] },
    ];
  });
}

/** The main class is the command's last word, and a later class path replaces an earlier one. */
export async function screenHost({ command, limits }: Job, build: Build): Promise<Job | undefined> {
  const classes = pathsUnder(build.out).map((path) => readFileSync(join(build.out, path)));
  const isFit = !classes.some((bytes) => OWN_STREAMS.some((name) => bytes.includes(name)));
  const folder =
    isFit && build.settings.run.at(-1) === '{class}' && (await keptOutput(build, 'ScreenHost.java', () => [{}]));
  if (!folder) return undefined;
  const args = command.args.toSpliced(-1, 0, '-cp', folder, 'tiltyard.ScreenHost', build.out);
  return { command: { ...command, args, readable: [...command.readable, folder] }, limits };
}
