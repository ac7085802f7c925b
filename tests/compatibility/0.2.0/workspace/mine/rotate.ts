export function rotate(numbers: number[]): void {
  console.log('not the output');
  numbers.push(numbers.shift() as number);
}
