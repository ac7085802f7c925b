// Prints the names that this Node has, by their owner.
const { builtinModules, isBuiltin } = require('node:module');

const namesOf = (owner) => Object.getOwnPropertyNames(owner).filter((name) => /^[A-Za-z]\w*$/.test(name));
const modules = [...builtinModules, 'node:test', 'node:sqlite'].filter((name) => isBuiltin(name) && name[0] !== '_');
const plain = [...new Set(modules.map((name) => name.replace('node:', '')))];
const owners = { globalThis: namesOf(globalThis), 'node:': plain };
for (const name of owners.globalThis.filter((each) => /^[A-Z]/.test(each))) {
  const value = globalThis[name];
  if (Object(value) === value) owners[name] = namesOf(value);
  if (value?.prototype) owners[`${name}.prototype`] = namesOf(value.prototype);
}
owners['Iterator.prototype'] = namesOf(Object.getPrototypeOf(Object.getPrototypeOf([].values())));
// A build that was made without Rust lacks it.
if (Number.parseInt(process.versions.node, 10) >= 26)
  owners.globalThis = [...new Set([...owners.globalThis, 'Temporal'])];
for (const name of plain) owners[`node:${name}`] = namesOf(require(`node:${name}`));
console.log(JSON.stringify({ version: process.versions.node.split('.')[0], owners }));
