import { given, pathOf } from './tools.ts';

/** The native back end, and so confinement and `grade`, needs a C compiler to build its launcher. */
export const HAS_NATIVE = given(
  process.platform === 'linux' && ['cc', 'gcc', 'clang'].some(pathOf),
  'the native back end, which takes Linux and cc, gcc or clang on PATH',
);
export const BACK_ENDS = HAS_NATIVE ? ['native', 'portable'] : ['portable'];
