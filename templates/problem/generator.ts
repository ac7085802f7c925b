import { defineGenerator, type Random } from 'tiltyard/authoring';

function numbers(random: Random, count: number): string {
  const values = Array.from({ length: count }, () => random.int(-1000, 1000));
  return `${count}\n${values.join(' ')}\n`;
}

export default defineGenerator({
  cases: {
    'sample/01': '3\n1 2 3\n',
    'small/01': (random) => numbers(random, 1),
    'small/02': (random) => numbers(random, 10),
    'small/03': '2\n-1000 1000\n',
    'large/01': (random) => numbers(random, 1000),
  },
  random: (random) => numbers(random, random.count(1, 1000)),
});
