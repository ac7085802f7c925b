// The built-in modules that a screened program may use. Any other sends it to fresh processes.
import type fs from 'node:fs';
import type { FakeProcess } from './fake-process.ts';
import { fileSystem } from './files.ts';
import type { PrototypeBridge } from './prototype-bridge.ts';

/** These hold no state of their own, and reach nothing outside the program. */
const PURE =
  /^(assert(\/strict)?|buffer|crypto|events|os|path(\/posix)?|perf_hooks|readline(\/promises)?|stream(\/(promises|consumers))?|string_decoder|url|util)$/;
const shared = new Map<string, object>();

/** Leaves a program nowhere to keep a note for the next input. */
export function sealed<T extends object>(value: T): T {
  const { prototype } = value as { prototype?: object };
  if (prototype) Object.preventExtensions(prototype);
  return Object.freeze(value);
}

function pureModule(name: string): object {
  if (!shared.has(name)) {
    const real: object = require(name);
    for (const member of Object.values(real)) if (typeof member === 'function') sealed(member);
    shared.set(name, sealed(typeof real === 'function' ? real : { ...real }));
  }
  const module = shared.get(name) as object;
  return typeof module === 'function' ? module : Object.create(module);
}

/** What in those modules speaks of the host's own process after all. */
function ownMembers(name: string, fake: FakeProcess): PropertyDescriptorMap {
  if (name === 'perf_hooks') return { performance: { value: fake.performance, enumerable: true } };
  const parseArgs = (): never => fake.abandon({ status: 'unsupported', detail: 'util.parseArgs' });
  return name === 'util' ? { parseArgs: { value: parseArgs, enumerable: true } } : {};
}

export function makeRequire(fake: FakeProcess, bridge: PrototypeBridge): (specifier: string) => unknown {
  const loaded = new Map<string, unknown>([['process', fake.process]]);
  const load = (name: string): unknown => {
    if (name === 'fs') return fileSystem(fake, bridge);
    if (name === 'fs/promises') return (requireModule('fs') as typeof fs).promises;
    return PURE.test(name)
      ? Object.defineProperties(pureModule(name), ownMembers(name, fake))
      : fake.abandon({ status: 'unsupported', detail: `the ${name} module` });
  };
  const requireModule = (specifier: string): unknown => {
    const name = specifier.replace(/^node:/, '');
    if (!loaded.has(name)) loaded.set(name, load(name));
    return loaded.get(name);
  };
  return requireModule;
}
