import { Mutex } from 'async-mutex';
import type { Machine } from '../../judge/machine.ts';
import { TOOL_LIMITS } from '../../model/limits.ts';
import type { GeneratorCall } from '../../model/problem-programs.ts';
import type { Recording } from '../../runtime/problem-host.ts';
import type { Job } from '../../sandbox/execute.ts';
import { Service } from '../../sandbox/service.ts';
import { decodeText } from '../../system/encoding.ts';
import { meantPath } from '../../system/files.ts';
import { type GeneratorJob, oneSeedAtATime, runCommand } from './command.ts';
import { PerWorker } from './per-worker.ts';
import { type GeneratorRun, printingRecorder } from './recorder.ts';
import type { InputSource } from './source.ts';

/** The host ends a run that is out of time, and the first recording takes it three. */
const SILENCE_MS = 4 * TOOL_LIMITS.timeMs;

/** With no plan, nothing is recorded. */
type HostedRun = Omit<GeneratorRun, 'plan'> & Partial<GeneratorRun> & Pick<GeneratorCall, 'args'>;
/** Empty if the generator failed. `stdout` has a character for each byte. */
type HostedReply = Partial<Omit<Recording, 'input'> & { stdout: string }>;

/** One job's interpreter, which forks for each run of the generator. */
class GeneratorHost {
  readonly #machine: Machine;
  readonly #turn = new Mutex();
  readonly #service: Service<HostedRun & { memoryMiB: number }, HostedReply>;

  constructor(machine: Machine, job: Job) {
    this.#machine = machine;
    this.#service = new Service(machine.sandbox, job);
  }

  async run(run: HostedRun): Promise<Recording | undefined> {
    const request = { ...run, memoryMiB: TOOL_LIMITS.memoryMiB };
    const exchange = (): Promise<HostedReply> => this.#service.ask(request, SILENCE_MS).catch(() => ({}));
    const { stdout, choices = [], bounds = [] } = await this.#turn.runExclusive(() => this.#machine.inSlot(exchange));
    this.#machine.signal.throwIfAborted();
    return stdout === undefined ? undefined : { input: decodeText(Buffer.from(stdout, 'latin1')), choices, bounds };
  }

  stop(): Promise<void> {
    return this.#service.stop();
  }
}

/** A generator whose language has a host that sees its draws. `hostCommand` starts that. */
export function hostedInputs(
  machine: Machine,
  jobOf: GeneratorJob,
  call: GeneratorCall,
  hostCommand: string[],
): InputSource {
  const { file, args } = call;
  const hosts = new PerWorker(() => new GeneratorHost(machine, jobOf([...hostCommand, meantPath(file)])));
  return {
    name: file,
    make: (worker, huntSeed, indexes) =>
      oneSeedAtATime(huntSeed, indexes, async (argument) => {
        const made = await hosts.of(worker).run({ argument, args, timeMs: TOOL_LIMITS.timeMs });
        // A process of its own says what is wrong.
        return made?.input ?? runCommand(machine, jobOf, call, argument);
      }),
    recorderOn: (worker, given = args) => printingRecorder((run) => hosts.of(worker).run({ ...run, args: given })),
    stop: () => hosts.stop(),
  };
}
