// vitest's tasks, as both its main process and its workers have them.
import { failureOf } from './failure.ts';
import type { TestFailure } from './messages.ts';

export interface TaskError {
  message?: string;
  diff?: string;
  /** Only the main process has these, which go by the source maps. */
  stacks?: { file: string; line: number }[];
}

export interface VitestTask {
  name: string;
  mode: string;
  timeout?: number;
  tasks?: VitestTask[];
  result?: { state: string; errors?: TaskError[] };
}

export interface FileTask extends VitestTask {
  filepath: string;
}

export interface TaskVisitor {
  task: VitestTask;
  titles: string[];
  /** Its blocks, innermost first. */
  around: VitestTask[];
}

export function testsIn(block: VitestTask, titles: string[] = [], around: VitestTask[] = []): TaskVisitor[] {
  return (block.tasks ?? []).flatMap((task) => {
    const [path, outer] = [
      [...titles, task.name],
      [block, ...around],
    ];
    return task.tasks ? testsIn(task, path, outer) : { task, titles: path, around: outer };
  });
}

export function failureIn({ result }: VitestTask): TestFailure | undefined {
  if (result?.state !== 'fail') return undefined;
  const [error = { message: 'It failed.' }] = result.errors ?? [];
  const { kind, message, frames } = failureOf(error);
  return {
    kind,
    message: [message, error.diff?.slice(0, 4000)].filter(Boolean).join('\n'),
    frames: error.stacks?.map(({ file, line }) => ({ path: file, line })) ?? frames,
  };
}
