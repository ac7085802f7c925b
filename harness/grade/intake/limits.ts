/** What the class may hold. docs/limits.md states these figures. */
export const MAX_STUDENTS = 20_000;
export const MAX_CLASS_ZIP_ENTRIES = 500_000;
export const MAX_WRAPPERS = 8;

/** What one student may hand in. */
export const MAX_ZIP_NESTING = 3;
export const MAX_HISTORY_MIB = 256;

export const MAX_NAME_BYTES = 255;
