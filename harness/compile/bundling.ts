/** Strings and comments come first, so that what is inside them is passed over. */
const ABOUT_MAIN =
  /(["'])(?:\\.|(?!\1)[^\\\n])*\1|\/\/.*|\/\*[\s\S]*?\*\/|\b(require\.main\b(?!\s*\??\.)|module\.parent\b|import\.meta\.(?:main|url|filename)\b)/g;

const IN_HELPER: Record<string, string> = {
  'require.main': 'undefined',
  'module.parent': 'require.main',
  'import.meta.main': 'false',
  'import.meta.url': '(import.meta.url + ".imported")',
  'import.meta.filename': '(import.meta.filename + ".imported")',
};
const IN_ENTRY: Record<string, string> = { 'require.main': 'module' };

/** Bundling merges files into one module, after which none can tell whether it is the main one. This tells them. */
export function forBundling(text: string, isEntry: boolean): string {
  const replacements = isEntry ? IN_ENTRY : IN_HELPER;
  return text.replace(ABOUT_MAIN, (whole, _, expression = '') => replacements[expression] ?? whole);
}
