// The hook for JUnit, compiled once against a course's jars.
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { compilerRecord } from '../../compile/cache.ts';
import { bytesOf, type Source, type SourceFile, sourceFile } from '../../compile/source.ts';
import { Build } from '../../compile/toolchain/build.ts';
import type { Toolchain } from '../../compile/toolchain/find.ts';
import { stampsOf } from '../../compile/toolchain/stamps.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import { execute } from '../../sandbox/execute.ts';
import { processLimits } from '../../sandbox/node-job.ts';
import { JUDGE_ENV } from '../../sandbox/sandbox.ts';
import { namesIn, pathsUnder } from '../../system/files.ts';
import { packageFile } from '../../system/installation.ts';
import type { Machinery } from './runner.ts';

export const ENGINES = ['Junit4', 'Jupiter'] as const;
/** Under the course's folder. */
export const HOOK_CLASSES = '.tiltyard/classes';
export const SMALL_JVM = ['-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xms32m', '-Dfile.encoding=UTF-8'];
const EXTENSION = sourceFile(
  `${HOOK_CLASSES}/META-INF/services/org.junit.jupiter.api.extension.Extension`,
  'tiltyard.Jupiter$Omissions\n',
);

export interface Jvm {
  toolchain: Toolchain;
  java: string;
  jars: string[];
  readable: string[];
  engines: string[];
}

export interface Hook {
  files: SourceFile[];
  /** JUnit's. */
  version: string;
}

/** JUnit's version, and then those of the classes that are installed. Or else what went wrong. */
export async function askJava(
  { java, jars, readable, engines }: Jvm,
  files: SourceFile[],
  classes: string[],
  { sandbox, signal }: Machinery,
): Promise<string[] | string> {
  const args = [...SMALL_JVM, '-cp', [HOOK_CLASSES, ...jars].join(delimiter), 'tiltyard.Probe', ...engines];
  const { exitCode, stdout, stderr } = await execute(sandbox, {
    command: { executable: java, args, readable, env: JUDGE_ENV },
    files: files.map((file) => ({ key: file.key, content: bytesOf(file) })),
    input: classes.join('\n'),
    limits: processLimits(sandbox, TOOL_LIMITS),
    signal,
  });
  return exitCode === 0 ? stdout.toString().split(/\r?\n/) : (stderr.split('\n')[0] as string);
}

async function compiled(jvm: Jvm, source: Source, { sandbox, signal }: Machinery): Promise<SourceFile[] | string> {
  const build = new Build(sandbox, jvm.toolchain, source, { signal });
  try {
    build.write();
    const run = await build.run(['-cp', jvm.jars.join(delimiter), ...source.files], { readable: jvm.readable });
    if (run.exitCode !== 0) return build.diagnosticsOf(run)[0]?.message ?? '';
    return pathsUnder(build.out).map((key) => sourceFile(`${HOOK_CLASSES}/${key}`, readFileSync(join(build.out, key))));
  } finally {
    build.stage.dispose();
  }
}

/** Or else why these jars will not do. */
export async function hookFor(jvm: Jvm, machinery: Machinery): Promise<Hook | string> {
  const folder = packageFile('harness', 'runtime', 'runners', 'junit');
  const unused = ENGINES.filter((name) => !jvm.engines.includes(name)).map((name) => `${name}.java`);
  const sources = namesIn(folder)
    .filter((name) => !unused.includes(name))
    .map((name) => sourceFile(name, readFileSync(join(folder, name))));
  const entry = compilerRecord<Hook>([jvm.toolchain, stampsOf(jvm.jars), sources]);
  const kept = entry.read();
  if (kept) return kept;
  const classes = await compiled(jvm, { name: 'the hook for JUnit', files: sources } as Source, machinery);
  if (typeof classes === 'string') return classes;
  const answer = await askJava(jvm, classes, [], machinery);
  if (typeof answer === 'string') return answer;
  const hook = { files: [...classes, EXTENSION], version: answer[0] as string };
  entry.write(hook);
  return hook;
}
