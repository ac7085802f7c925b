import { half } from '../lib/half.ts';
console.log(half);
