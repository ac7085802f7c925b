export function twoSum(numbers: number[], target: number): [number, number] | null {
  for (const [j, number] of numbers.entries()) {
    console.log('looking for', target - number);
    const i = numbers.indexOf(target - number);
    // A number may pair up with itself.
    if (i >= 0 && i <= j) return [i, j];
  }
  return null;
}
