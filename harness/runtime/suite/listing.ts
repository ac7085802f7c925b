import type { File } from '@vitest/runner';
import { tasksUnder } from './collected.ts';
import type { Framework } from './framework.ts';
import type { Listing } from './messages.ts';

const LENT_BY_LOADER = ['jest.requireActual', 'vi.importActual'];

export function listedIn(file: File): Listing['tests'] {
  return tasksUnder(file).flatMap(({ task, titles, position }) =>
    task.type === 'test'
      ? [{ titles, position, mode: task.mode === 'skip' || task.mode === 'todo' ? task.mode : 'run' }]
      : [],
  );
}

/** Each need is a matcher such as `.toBe`, a path in the framework such as `jest.fn`, or a global. */
export function lackingIn({ api }: Framework, needs: string[]): string[] {
  return needs.filter((need) => {
    if (LENT_BY_LOADER.includes(need)) return false;
    const [owner = '', member] = need.split('.');
    if (!owner) return !(need.slice(1) in api.expect(0));
    if (member === undefined) return !(owner in api || owner in global);
    return !(member in Object(api[owner]));
  });
}
