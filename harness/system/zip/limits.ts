/** For one student's zips, and for a problem's. docs/limits.md states these figures. */
export const MAX_ZIPS_MIB = 128;
/** Far above a project's most files, because it counts what is skipped, such as node_modules. */
export const MAX_ZIP_ENTRIES = 100_000;
/** For a problem's zip. docs/limits.md states this figure. */
export const MAX_UNPACKED_MIB = 512;

export const MAX_PATH_LENGTH = 1024;
export const MAX_PATH_DEPTH = 32;
