import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { JudgeError } from '../model/errors.ts';
import { CachedPath } from '../system/cache/cached-path.ts';
import { sha256 } from '../system/files.ts';
import { packageFile } from '../system/installation.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../system/temporary.ts';

const COMPILERS = ['cc', 'gcc', 'clang'];

const FLAGS = { launcher: [], 'fork-host': ['-shared', '-fPIC', '-ldl'] };

/** The path of one of tiltyard's parts in C, which is compiled once for each version of its source. */
export async function buildC(part: keyof typeof FLAGS): Promise<string> {
  const sourceFolder = packageFile('harness', 'sandbox', part);
  const sources = readdirSync(sourceFolder).map((name) => join(sourceFolder, name));
  const version = sha256(sources.map((file) => readFileSync(file, 'utf8')).join('\0')).slice(0, 16);
  const cached = new CachedPath('native', `${part}-${process.arch}-${version}`);
  cached.hold();
  if (cached.use()) return cached.path;

  const built = join(makeTemporaryFolder(), part);
  await compile(['-O1', '-std=gnu11', '-o', built, ...sources.filter((file) => file.endsWith('.c')), ...FLAGS[part]]);
  // An account with no home folder builds it again each time.
  if (!cached.write((draft) => writeFileSync(draft, readFileSync(built), { mode: 0o755 }))) return built;
  removeTemporaryFolder(dirname(built));
  return cached.path;
}

async function compile(args: string[]): Promise<void> {
  for (const compiler of COMPILERS) {
    const result = await execa(compiler, args, { reject: false, timeout: 60_000 });
    if (!result.failed) return;
    if (result.code === 'ENOENT') continue;
    if (/No space left on device|Disk quota exceeded/.test(result.stderr ?? ''))
      throw new JudgeError('storage-failed', 'there is no space to build the launcher in; free some, or set TMPDIR');
    const cause = result.stderr?.split('\n').find((line) => line.includes('error')) ?? result.shortMessage;
    throw new JudgeError(
      'judge-failed',
      `${compiler} cannot build the launcher (${cause}); install the C library's and the kernel's headers (musl-dev and linux-headers on Alpine, libc6-dev on Debian)`,
    );
  }
  throw new JudgeError('judge-failed', 'there is no C compiler on PATH; install gcc or clang');
}
