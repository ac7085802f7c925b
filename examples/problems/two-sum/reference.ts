export function twoSum(numbers: number[], target: number): [number, number] | null {
  for (const [j, number] of numbers.entries()) {
    const i = numbers.indexOf(target - number);
    if (i >= 0 && i < j) return [i, j];
  }
  return null;
}
