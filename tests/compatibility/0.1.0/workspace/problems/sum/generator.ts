import { defineGenerator, type Random } from 'tiltyard/authoring';

const line = (values: number[]): string => `${values.length} ${values.join(' ')}\n`;
const some = (random: Random, count: number): string => line(Array.from({ length: count }, () => random.int(1, 99)));

export default defineGenerator({
  cases: {
    'sample/01': '2 1 2\n',
    'small/01': (random) => line([random.int(1, 9), random.pick([10, 20, 30]), random.chance(0.5) ? 1 : 2]),
    'large/01': (random) =>
      line(random.shuffle([1, 2, 3, 4, 5])) +
      line(random.sample([60, 70, 80, 90], 2)) +
      some(random, random.count(5, 20)),
  },
  random: (random) => some(random, random.count(1, 20)),
});
