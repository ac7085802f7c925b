import { readFileSync } from 'node:fs';
import { rotate } from 'tiltyard/solution';

const numbers = readFileSync(0, 'utf8').trim().split(' ').map(Number);
rotate(numbers);
console.log(numbers.join(' '));
