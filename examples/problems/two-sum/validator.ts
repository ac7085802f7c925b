import { defineValidator } from 'tiltyard/authoring';

const isWithin = (value: unknown, most: number): boolean => Number.isInteger(value) && Math.abs(Number(value)) <= most;

export default defineValidator((input) => {
  const numbers = input.value();
  const isList = Array.isArray(numbers) && numbers.length <= 200;
  input.check(isList && numbers.every((each) => isWithin(each, 50)), 'expected up to 200 numbers from -50 to 50');
  input.check(isWithin(input.value(), 100), 'expected a target from -100 to 100');
});
