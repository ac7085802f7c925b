import type { Language } from '../../language.ts';
import { tokensByGrammar } from '../../tokens.ts';
import { manifestEntries } from './config.ts';
import { outline } from './outline.ts';
import { isTypeScript } from './parser.ts';
import { nodeRuntime } from './runtime.ts';
import { compileScript } from './script-program.ts';

/** TypeScript and JavaScript, which need no toolchain. */
export const NODE: Language = {
  ...nodeRuntime(),
  extensions: ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'],
  headers: [],
  configFiles: /^(package|[jt]sconfig(\.[\w-]+)?)\.json$/,
  conventions: {
    toolFiles: /(^|\/)((gulpfile|gruntfile)\.\w+|[^/]*\.(d|config|conf|setup)\.[cm]?[jt]s)$/i,
    packageFolders: /^(bower_components|jspm_packages)$/i,
    buildFolders: /^lcov-report$/,
    byProducts: ['.map'],
    generated: { files: /\.[cm]?js$/, from: /\.[cm]?ts$/ },
    ambientFiles: /\.d\.ts$/,
  },
  readsInput:
    /\b(stdin|STDIN|input|read|readline|readLine|readFile|readFileSync|readSync|createReadStream|open|prompt)\b/,
  needsMain: false,
  linksFiles: false,
  idOf: (key) => (isTypeScript(key) ? 'typescript' : 'javascript'),
  roleOfImport: () => 'reached',
  outline,
  manifestEntries,
  includedEntries: (entry) => [isTypeScript(entry) ? 'main.ts' : 'main.js'],
  similarity: {
    family: 'JavaScript',
    async tokensOf(text, key, signal) {
      const { grammarFor } = await import('./grammar.ts');
      return tokensByGrammar(text, await grammarFor(key), signal);
    },
  },
  mutationsOf: async (...given) => (await import('./edits.ts')).editsOf(...given),
  installation: async () => ({ version: `node ${process.versions.node}`, paths: [] }),
  compile: compileScript,
  bundle: async (...given) => (await import('./bundle.ts')).bundleScript(...given),
};
