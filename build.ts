// Bundles the harness into dist/. One bundle starts several times faster than its dependencies' hundreds of files.
import { chmodSync, rmSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';

const shared: BuildOptions = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...shared,
    entryPoints: {
      tiltyard: 'harness/cli/main.ts',
      index: 'harness/index.ts',
      authoring: 'harness/authoring/index.ts',
    },
    outdir: 'dist',
    format: 'esm',
    splitting: true,
    // Loaded only by --queue.
    external: ['bullmq', 'ioredis'],
    // Some dependencies are CommonJS.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url), __filename = import.meta.filename;",
    },
  }),
  // What runs inside a sandboxed process.
  build({
    ...shared,
    entryPoints: ['prelude', 'watchdog', 'problem-host', 'protocol-host', 'screen-host'].map(
      (name) => `harness/runtime/${name}.ts`,
    ),
    outdir: 'dist/runtime',
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
  }),
  // What the HTML pages inline.
  build({
    ...shared,
    entryPoints: ['browser/main.ts', 'styles/report.css', 'styles/feedback.css'].map(
      (name) => `harness/report/html/${name}`,
    ),
    entryNames: '[name]',
    outdir: 'dist/page',
    platform: 'browser',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    format: 'esm',
    minify: true,
  }),
]);
chmodSync('dist/tiltyard.js', 0o755);
