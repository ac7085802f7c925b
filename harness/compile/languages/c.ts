import type { LanguageSettings } from '../../model/language.ts';
import { newerStandard } from '../newer/c-family.ts';
import type { Recipe } from '../toolchain/program.ts';
import { C_FAMILY, C_HINTS, C_SETTINGS } from './c-family.ts';

const SETTINGS: LanguageSettings = {
  ...C_SETTINGS,
  name: 'C',
  extensions: ['.c'],
  compile: ['gcc', '-O2', '-std=gnu17', '-DONLINE_JUDGE', '-w', '-o', '{out}/program', '{files}', '-lm'],
  selfTest: '#include <stdio.h>\nint main(void) { puts("ok"); }',
};

export const C: Recipe = {
  ...C_FAMILY,
  settings: SETTINGS,
  lackInBuild: newerStandard(SETTINGS, '-std=gnu2x'),
  hints: [
    ...C_HINTS,
    {
      on: ['RE'],
      sign: /^Exited with code/,
      inCode: 'void main',
      text: 'With "void main" the exit code is arbitrary, and any but 0 is a runtime error. Write "int main".',
    },
    {
      on: ['CE'],
      sign: /^(?:unknown type name .(\w+_t|bool|FILE)\W|.(true|false|NULL|EOF|stdin|[A-Z]+_M(?:AX|IN)). undeclared)/,
      text: '$1 needs a header that is not included, such as <stdio.h>, <stdbool.h>, <stdint.h> or <limits.h>.',
    },
  ],
};
