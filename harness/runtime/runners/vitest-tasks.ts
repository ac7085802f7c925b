// vitest's tasks, as both its main process and its workers have them.
import { failureOf } from './failure.ts';
import type { TestFailure } from './messages.ts';

export interface TaskError {
  message?: string;
  diff?: string;
  /** Only the main process has these, which go by the source maps. */
  stacks?: { file: string; line: number }[];
}

export interface Task {
  name: string;
  mode: string;
  timeout?: number;
  tasks?: Task[];
  result?: { state: string; errors?: TaskError[] };
}

export interface FileTask extends Task {
  filepath: string;
}

export interface Visit {
  task: Task;
  titles: string[];
  /** Its blocks, innermost first. */
  around: Task[];
}

export function testsIn(block: Task, titles: string[] = [], around: Task[] = []): Visit[] {
  return (block.tasks ?? []).flatMap((task) => {
    const [path, outer] = [
      [...titles, task.name],
      [block, ...around],
    ];
    return task.tasks ? testsIn(task, path, outer) : { task, titles: path, around: outer };
  });
}

export function failureIn({ result }: Task): TestFailure | undefined {
  if (result?.state !== 'fail') return undefined;
  const [error = { message: 'It failed.' }] = result.errors ?? [];
  const { kind, message, frames } = failureOf(error);
  return {
    kind,
    message: [message, error.diff?.slice(0, 4000)].filter(Boolean).join('\n'),
    frames: error.stacks?.map(({ file, line }) => ({ path: file, line })) ?? frames,
  };
}
