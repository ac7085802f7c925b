import type { Dialect } from './dialect.ts';
import { JAVASCRIPT } from './javascript.ts';

const DIALECTS: Dialect[] = [JAVASCRIPT];

export const dialectOf = (key: string): Dialect | undefined => DIALECTS.find((each) => each.has(key));
