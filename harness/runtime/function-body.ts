/**
 * esbuild prints imports and exports in a fixed form, which lets a module become the body of an async function, line
 * for line. That returns what the module exports.
 */
export function asFunctionBody(moduleCode: string): string {
  const requiring = (statement: string, clause: string, name: string): string => {
    const bindings = clause.match(/\{[^}]*\}|\* as [\w$]+|[\w$]+/g) ?? [];
    const declared = bindings.map(
      (binding) => `const ${binding.replace('* as ', '').replaceAll(' as ', ': ')} = require(${name});`,
    );
    return declared.join(' ') || statement.replace(/.*/g, '');
  };
  return moduleCode
    .replace(/^import (?:([^";]*) from )?("[^"]+");$/gm, (statement, clause = '', name) =>
      requiring(statement, clause, name),
    )
    .replace(
      /^export (\{[^}]*\});$/gm,
      (_, names: string) => `return ${names.replace(/(\S+) as ([^\s,]+)/g, '$2: $1')};`,
    )
    .replace(/^export (?!default )/gm, '');
}
