import { posix } from 'node:path';
import type { Dialect } from './dialect.ts';
import { JAVA } from './java.ts';
import { JAVASCRIPT } from './javascript.ts';
import { PYTHON } from './python.ts';

const DIALECTS: Dialect[] = [JAVASCRIPT, PYTHON, JAVA];

export const dialectOf = (key: string): Dialect | undefined => DIALECTS.find((each) => each.has(key));

export const isPackageMarker = (key: string): boolean => dialectOf(key)?.packageMarker === posix.basename(key);
