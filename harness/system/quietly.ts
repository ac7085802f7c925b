/** What the work gives, or nothing if it throws. For where the cause makes no difference. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
