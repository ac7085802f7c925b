import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Utterance } from '../model/result.ts';
import type { Execution, Job } from './execute.ts';
import { makePipes, type Pipe, PipeReader } from './pipes.ts';
import { PrivateFiles, readTail, sizeOf } from './private-files.ts';
import type { Child, Sandbox } from './sandbox.ts';
import { Transcript } from './transcript.ts';

/** Many short exchanges take far longer on the clock than on the CPU. Silence is what shows a deadlock. */
const WALL_FACTOR = 20;

export interface Conversation {
  solution: Execution;
  interactor: Execution;
  endedFirst: Utterance['from'];
  transcript: Utterance[];
}

/** One program, with the harness at the far end of both its pipes. */
class Party {
  readonly ears: Socket;
  readonly mouth: PipeReader;
  readonly child: Child;
  readonly files = new PrivateFiles();
  readonly #stderr = this.files.empty();
  bytesSaid = 0;

  constructor(sandbox: Sandbox, { command, limits, files, signal }: Job, stdin: Pipe, stdout: Pipe) {
    this.files.place(files);
    this.ears = new Socket({ fd: stdin.write, readable: false }).on('error', () => {});
    this.mouth = new PipeReader(stdout.read);
    this.child = sandbox.launch({
      command,
      limits: { ...limits, wallMs: limits.wallMs * WALL_FACTOR },
      stdio: [stdin.read, stdout.write, this.#stderr],
      scratch: this.files.scratch,
      signal,
    });
    closeSync(stdin.read);
    closeSync(stdout.write);
  }

  async ended(): Promise<Execution> {
    const usage = await this.child.ended;
    this.mouth.drain();
    const stderr = { stderr: readTail(this.#stderr), stderrBytes: sizeOf(this.#stderr) };
    return { ...usage, ...stderr, stdout: Buffer.alloc(0), stdoutBytes: this.bytesSaid };
  }

  dispose(): void {
    this.ears.destroy();
    this.mouth.destroy();
    this.files.dispose();
  }
}

/**
 * Runs two programs with each one's output as the other's input. The harness relays it, so neither can block the
 * other by not reading, or be killed by the other's leaving. Each sees the end of its input only after the other has
 * exited, which makes the order of their endings reliable. `isFinal` says if the interactor's ending settles it all.
 */
export async function converse(
  sandbox: Sandbox,
  jobs: Record<Utterance['from'], Job>,
  isFinal: (interactor: Execution) => boolean,
): Promise<Conversation> {
  jobs.solution.signal?.throwIfAborted();
  const pipes = (await makePipes(4)) as [Pipe, Pipe, Pipe, Pipe];
  const parties = {
    interactor: new Party(sandbox, jobs.interactor, pipes[0], pipes[1]),
    solution: new Party(sandbox, jobs.solution, pipes[2], pipes[3]),
  };
  const transcript = new Transcript();
  const silence = setTimeout(() => parties.solution.child.stop(), jobs.solution.limits.wallMs);
  let endedFirst: Utterance['from'] | undefined;
  const attend = async (from: Utterance['from'], listener: Party): Promise<Execution> => {
    const speaker = parties[from];
    speaker.mouth.on('data', (bytes: Buffer) => {
      speaker.bytesSaid += bytes.length;
      if (speaker.bytesSaid > jobs[from].limits.outputBytes) return speaker.child.stop();
      silence.refresh();
      transcript.add(from, bytes);
      listener.ears.write(bytes);
    });
    speaker.child.ended.catch(() => {}).then(() => (endedFirst ??= from));
    return speaker.ended().finally(() => listener.ears.end());
  };
  const solution = attend('solution', parties.interactor);
  const interactor = attend('interactor', parties.solution);
  interactor.then((run) => isFinal(run) && parties.solution.child.stop(), parties.solution.child.stop);
  await Promise.allSettled([solution, interactor]);
  clearTimeout(silence);
  for (const party of Object.values(parties)) party.dispose();
  jobs.solution.signal?.throwIfAborted();
  return {
    solution: await solution,
    interactor: await interactor,
    endedFirst: endedFirst ?? 'solution',
    transcript: transcript.lines(),
  };
}
