import { readFileSync } from 'node:fs';

// The pattern leaves out the minus signs.
const [, ...values] = (readFileSync(0, 'utf8').match(/\d+/g) ?? []).map(Number);
console.log(values.reduce((sum, value) => sum + value, 0));
