import { createRequire } from 'node:module';
import { JudgeError } from '../../../model/errors.ts';
import { clip } from '../../../model/text.ts';
import type { Sandbox } from '../../../sandbox/sandbox.ts';
import { quietly } from '../../../system/quietly.ts';
import { type Source, textOf } from '../../source.ts';
import { Esbuild } from './esbuild.ts';

function commonJsExports(code: string): string[] {
  // Its other build has to be initialised first. It refuses an ES module.
  return quietly(() => createRequire(import.meta.url)('cjs-module-lexer').parse(code).exports) ?? [];
}

/** The compiler knows an ES module's exports, and Node's own lexer finds those of CommonJS. */
export async function hasDefaultExport(sandbox: Sandbox, source: Source, signal?: AbortSignal): Promise<boolean> {
  if (!textOf(source.files[0]).includes('default')) return false;
  const esbuild = new Esbuild(sandbox, source, signal);
  try {
    esbuild.write();
    const { run, code, exports } = await esbuild.transform(esbuild.stage.files[0].key, []);
    if (run.exitCode !== 0) throw new JudgeError('judge-failed', `esbuild failed: ${clip(run.stderr.trim(), 300)}`);
    return [...exports, ...commonJsExports(code)].includes('default');
  } finally {
    esbuild.stage.dispose();
  }
}
