// A kit of tests from 0.2.0 names no runner. Its settings are a digest in JSON, which no real runner could read.
import { posix } from 'node:path';
import type { TestFiles } from '../model/kind.ts';
import { readText } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';

const RUNNERS_OWN = /^(jest|vitest|vite)\.config\.json$/;
const JESTS_FLAGS = ['clearMocks', 'resetMocks', 'restoreMocks', 'testTimeout'];

type Fields = Record<string, unknown>;

/** With the settings that make the jest or vitest that comes with tiltyard do the same. */
export function withRealSettings(testFiles: TestFiles): TestFiles {
  const stored = Object.entries(testFiles.others)
    .filter(([key]) => key.endsWith('.json'))
    .sort(([left], [right]) => left.split('/').length - right.split('/').length);
  const [others, texts, switches] = [{ ...testFiles.others }, {} as Record<string, string>, {} as Fields];
  let isVitest = false;
  for (const [key, path] of stored) {
    const { runner, ...fields }: Fields = Object(quietly(() => JSON.parse(readText(path))));
    const name = posix.basename(key);
    isVitest ||= runner === 'vitest';
    if (RUNNERS_OWN.test(name)) {
      Object.assign(switches, fields);
      delete others[key];
    } else if (name === 'package.json') {
      Object.assign(switches, fields.jest);
      texts[key] = JSON.stringify({ type: fields.type, imports: fields.imports });
    } else {
      const base = posix.join(posix.dirname(key), String(fields.extends));
      const hasBase = stored.some(([each]) => each === base || each === `${base}.json`);
      texts[key] = JSON.stringify({ ...fields, extends: hasBase ? fields.extends : undefined });
    }
  }
  const flags = JESTS_FLAGS.flatMap((name) => (switches[name] ? `--${name}=${switches[name]}` : []));
  if (isVitest) {
    const test = { globals: true, include: Object.keys(testFiles.tests), ...switches };
    texts['vitest.config.mjs'] = `export default ${JSON.stringify({ resolve: { tsconfigPaths: true }, test })};`;
  } else if (flags.length > 0) {
    const scripts = { test: ['jest', ...flags].join(' ') };
    texts['package.json'] = JSON.stringify({ ...JSON.parse(texts['package.json'] ?? '{}'), scripts });
  }
  return { ...testFiles, others, texts };
}
