// The reporter of `node --test`. It would hear too late of a test that blocks, so node-child.ts tells of the tests.
import { failureOf } from './failure.ts';
import { Progress } from './progress.ts';
import { UNPARSED } from './watch-node.ts';

type Events = AsyncIterable<{ type: string; data: { file: string; message: string } }>;

const progress = new Progress(true);

export async function report(events: Events): Promise<void> {
  const complaints = new Map<string, string>();
  for await (const { type, data } of events) {
    if (type !== 'test:stderr') continue;
    const { file, message } = data;
    if (message.trim() === UNPARSED) complaints.set(file, '');
    else if (complaints.has(file)) complaints.set(file, complaints.get(file) + message);
    else process.stderr.write(message);
  }
  for (const [file, stack] of complaints)
    progress.broken(file, failureOf({ message: /^SyntaxError.*/m.exec(stack)?.[0] ?? stack, stack }));
  progress.done();
}
