// The tests that a file declared in this process, and which of the listed ones they are.
import type { Suite, Task, Test } from '@vitest/runner';
import type { ListedTest } from './messages.ts';

export interface Collected extends ListedTest {
  task: Task;
}

/** Blocks and tests, each before what it holds. */
export function tasksUnder({ tasks }: Suite, above: string[] = [], at = ''): Collected[] {
  return tasks.flatMap((task, index) => {
    const [titles, position] = [[...above, task.name], `${at}${index}.`];
    return [{ task, titles, position }, ...(task.type === 'suite' ? tasksUnder(task, titles, position) : [])];
  });
}

/** By title or, where a title changes from run to run, by position. Gives each found test its index in the list. */
export function matchTests(listed: ListedTest[], collected: Collected[]): Map<Test, number> {
  const matches = new Map<Test, number>();
  const unmatched = new Set(listed.keys());
  for (const keyOf of [({ titles }: ListedTest) => titles.join('\0'), ({ position }: ListedTest) => position]) {
    const waiting = new Map<string, Test[]>();
    for (const each of collected) {
      if (each.task.type === 'test' && !matches.has(each.task))
        waiting.set(keyOf(each), [...(waiting.get(keyOf(each)) ?? []), each.task]);
    }
    for (const index of unmatched) {
      const test = waiting.get(keyOf(listed[index] as ListedTest))?.shift();
      if (test && unmatched.delete(index)) matches.set(test, index);
    }
  }
  return matches;
}
