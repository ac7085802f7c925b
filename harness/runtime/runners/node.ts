// The reporter of `node --test`. It would hear too late of a test that blocks, so node-child.ts tells of the tests.
import { Progress } from './progress.ts';

const progress = new Progress(true);

export async function report(events: AsyncIterable<{ type: string; data: { message?: string } }>): Promise<void> {
  for await (const { type, data } of events) if (type === 'test:stderr') process.stderr.write(data.message ?? '');
  progress.done();
}
