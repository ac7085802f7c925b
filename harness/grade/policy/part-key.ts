/** The same for every way of typing the name of a part, or of a line of its rubric. */
export function partKey(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .split('/')
    .map((step) => step.replace(/\s+/g, ' ').trim())
    .join('/');
}
