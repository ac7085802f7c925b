export function twoSum(numbers: number[], target: number): [number, number] | null {
  const firstAt = new Map<number, number>();
  for (const [j, number] of numbers.entries()) {
    const i = firstAt.get(target - number);
    if (i !== undefined) return [i, j];
    if (!firstAt.has(number)) firstAt.set(number, j);
  }
  return null;
}
