// `unpack` as a program, for a caller that cannot await it: the zip library has no synchronous way to read.

import { unpack } from '../system/zip/unpack.ts';

const [file = '', folder = ''] = process.argv.slice(2);
void unpack(file, folder).then((outcome) => process.stdout.write(JSON.stringify(outcome)));
