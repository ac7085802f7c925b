import { createRequire } from 'node:module';

/** Requires as the runner's own program does, or as the last of a chain of its dependencies. */
export function requireAs(...chain: string[]): NodeJS.Require {
  const onward = (from: NodeJS.Require, name: string): NodeJS.Require => createRequire(from.resolve(name));
  return chain.reduce(onward, createRequire(process.env.TILTYARD_RUNNER as string));
}
