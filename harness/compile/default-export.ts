import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { JudgeError } from '../model/errors.ts';
import { clip } from '../model/text.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Source } from './source.ts';
import { Stage } from './stage.ts';
import { esbuildPath } from './transpile.ts';

/** The compiler knows an ES module's exports, and Node's own lexer finds those of CommonJS. */
export async function hasDefaultExport(sandbox: Sandbox, source: Source, signal?: AbortSignal): Promise<boolean> {
  const stage = new Stage(source);
  try {
    stage.write('verbatim');
    const [code, meta] = [stage.pathOf('../plain.js'), stage.pathOf('../meta.json')];
    const args = [stage.entry, `--outfile=${code}`, `--metafile=${meta}`];
    const run = await stage.run(
      sandbox,
      { executable: esbuildPath(), args, readable: [], writable: stage.folder },
      signal,
    );
    if (run.exitCode !== 0) throw new JudgeError(`esbuild failed: ${clip(run.stderr.trim(), 300)}`);
    const [output] = Object.values<{ exports: string[] }>(JSON.parse(readFileSync(meta, 'utf8')).outputs);
    return [...(output?.exports ?? []), ...commonJsExports(readFileSync(code, 'utf8'))].includes('default');
  } finally {
    stage.dispose();
  }
}

function commonJsExports(code: string): string[] {
  try {
    // Its other build has to be initialised first.
    return createRequire(import.meta.url)('cjs-module-lexer').parse(code).exports;
  } catch {
    // It refuses an ES module.
    return [];
  }
}
