import { readFileSync } from 'node:fs';

const [, line = ''] = readFileSync(0, 'utf8').split('\n');
let sum = 0;
for (const word of line.split(' ')) sum += Number(word);
console.log(sum);
