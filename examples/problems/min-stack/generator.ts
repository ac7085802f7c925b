import { defineGenerator, type Random } from 'tiltyard/authoring';

// The class and its methods on one line, and their lists of arguments on the next.
function calls(random: Random, count: number): string {
  const steps = Array.from({ length: count }, () => {
    const name = random.pick(['push', 'push', 'min', 'pop']);
    return { name, args: name === 'push' ? [random.int(0, 5)] : [] };
  });
  const all = [{ name: 'MinStack', args: [] }, ...steps];
  return `${JSON.stringify(all.map(({ name }) => name))}\n${JSON.stringify(all.map(({ args }) => args))}\n`;
}

export default defineGenerator({
  cases: {
    'sample/01': '["MinStack", "push", "push", "min", "pop", "min"]\n[[], [3], [1], [], [], []]\n',
    'small/01': '["MinStack", "min", "pop"]\n[[], [], []]\n',
    'small/02': '["MinStack", "push", "push", "pop", "min"]\n[[], [2], [2], [], []]\n',
    'large/01': (random) => calls(random, 100),
  },
  random: (random) => calls(random, random.count(1, 100)),
});
