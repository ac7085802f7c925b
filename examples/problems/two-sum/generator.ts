import { defineGenerator, type Random } from 'tiltyard/authoring';

// One argument on each line.
function call(random: Random, count: number): string {
  const numbers = Array.from({ length: count }, () => random.int(-50, 50));
  return `${JSON.stringify(numbers)}\n${random.int(-100, 100)}\n`;
}

export default defineGenerator({
  cases: {
    'sample/01': '[3, 2, 4]\n6\n',
    'small/01': '[]\n0\n',
    'small/02': '[5, 5]\n10\n',
    'large/01': (random) => call(random, 200),
  },
  random: (random) => call(random, random.count(0, 200)),
});
