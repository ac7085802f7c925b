/** The files of a package in `folder`, such as node_modules/left. A string is its index.js. */
export function npmPackage(folder, files, manifest = {}) {
  const name = folder.split('node_modules/').at(-1);
  const all = {
    'package.json': JSON.stringify({ name, version: '1.0.0', ...manifest }),
    ...(typeof files === 'string' ? { 'index.js': files } : files),
  };
  return Object.fromEntries(Object.entries(all).map(([key, content]) => [`${folder}/${key}`, content]));
}

/** `unit` exports `one`, which it has from its dependency `inner`. */
export const unitPackages = (value = 1) => ({
  ...npmPackage('node_modules/unit', "exports.one = require('inner');", { dependencies: { inner: '*' } }),
  ...npmPackage('node_modules/inner', `module.exports = ${value};`),
});

export const PRINT_ONE = "import { one } from 'unit';\nconsole.log(one);\n";
