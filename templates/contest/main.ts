import { readFileSync } from 'node:fs';

const tokens = readFileSync(0, 'utf8').trim().split(/\s+/).values();
const next = (): string => tokens.next().value as string;

const n = Number(next());
console.log(n);
