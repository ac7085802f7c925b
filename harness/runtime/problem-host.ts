// Calls a problem's generator and validator for the harness, which a crash or an endless loop then cannot harm.
import { seededChoices } from '../authoring/choices.ts';
import type { Generator, MakeInput, Validator } from '../authoring/index.ts';
import { InputReader, InvalidInput } from '../authoring/input-reader.ts';
import { Random } from '../authoring/random.ts';
import { receive, reply } from './channel.ts';

export type HostTask =
  | { task: 'list' }
  | { task: 'case'; name: string; seed: number }
  | { task: 'random'; seed: number; size: number }
  | { task: 'validate'; input: string };

export type HostRequest = HostTask & { script: string };

export interface HostReply {
  /** The stack of what the program threw. */
  crash?: string;
  names?: string[];
  hasRandom?: boolean;
  input?: string;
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
  if (typeof input === 'string') return { input };
  throw new TypeError(`an input must be a string, not ${typeof input}`);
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
