// Calls a problem's generator and validator for the harness, which a crash or an endless loop then cannot harm.
import { type ChoiceSource, replayedChoices, seededChoices } from '../authoring/choices.ts';
import type { Generator, MakeInput, Validator } from '../authoring/index.ts';
import { InputReader, InvalidInput } from '../authoring/input-reader.ts';
import { Random } from '../authoring/random.ts';
import { receive, reply } from './channel.ts';

export type HostTask =
  | { task: 'list' }
  | { task: 'case'; name: string; seed: number }
  | { task: 'random' | 'record'; seed: number; size: number }
  | { task: 'replay'; choices: number[] }
  | { task: 'validate'; input: string };

export type HostRequest = HostTask & { script: string };

/** An input, with each choice that made it and the number of values that the choice had. */
export interface Recording {
  input: string;
  choices: number[];
  bounds: number[];
}

export interface HostReply extends Partial<Recording> {
  /** The stack of what the program threw. */
  crash?: string;
  names?: string[];
  hasRandom?: boolean;
  /** Why the input is invalid. */
  complaint?: string;
}

function generatorIn(script: string): Generator {
  const generator = require(script).default;
  if (typeof generator?.cases === 'object') return generator;
  throw new TypeError('the file must `export default defineGenerator({ cases })`');
}

function make(maker: string | MakeInput | undefined, random: Random): HostReply {
  const input: unknown = typeof maker === 'function' ? maker(random) : maker;
  if (typeof input === 'string') return { input: input.replace(/\r\n?/g, '\n') };
  throw new TypeError(`an input must be a string, not ${typeof input}`);
}

function record(maker: MakeInput | undefined, source: ChoiceSource, size?: number): HostReply {
  const [choices, bounds]: [number[], number[]] = [[], []];
  const choose: ChoiceSource['choose'] = (bound, draw) => {
    const choice = source.choose(bound, draw);
    choices.push(choice);
    bounds.push(bound);
    return choice;
  };
  return { ...make(maker, new Random({ choose }, size)), choices, bounds };
}

function validate(script: string, input: string): HostReply {
  const validator: Validator = require(script).default;
  if (typeof validator !== 'function') throw new TypeError('the file must `export default defineValidator(...)`');
  const reader = new InputReader(input);
  try {
    validator(reader);
    reader.end();
    return {};
  } catch (error) {
    if (error instanceof InvalidInput) return { complaint: error.message };
    throw error;
  }
}

function serve(request: HostRequest): HostReply {
  if (request.task === 'validate') return validate(request.script, request.input);
  const { cases, random } = generatorIn(request.script);
  if (request.task === 'list') return { names: Object.keys(cases), hasRandom: random !== undefined };
  if (request.task === 'case') return make(cases[request.name], new Random(seededChoices(request.seed)));
  if (request.task === 'replay') return record(random, replayedChoices(request.choices));
  if (request.task === 'record') return record(random, seededChoices(request.seed), request.size);
  return make(random, new Random(seededChoices(request.seed), request.size));
}

// An author's debugging output must not end up in the channel.
globalThis.console = new console.Console(process.stderr);
Object.defineProperty(process, 'stdout', { value: process.stderr });
Math.random = (): never => {
  throw new Error('Math.random() gives different tests each time; use the `random` argument');
};

for (;;) {
  const request = receive<HostRequest>();
  try {
    reply(serve(request));
  } catch (error) {
    reply<HostReply>({ crash: (error as Error | undefined)?.stack ?? `Error: ${error}` });
  }
}
