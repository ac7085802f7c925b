import { JudgeError, messageOf } from '../model/errors.ts';
import { openNativeSandbox } from './native.ts';
import { openPortableSandbox } from './portable.ts';
import type { Sandbox } from './sandbox.ts';

/** The back end asked for or, with no name, the best that this machine has. */
export async function openSandbox(name?: Sandbox['name']): Promise<Sandbox> {
  if (name === 'portable') return openPortableSandbox();
  try {
    return await openNativeSandbox();
  } catch (error) {
    const cause = messageOf(error);
    if (name) throw new JudgeError(`The native sandbox cannot start: ${cause}. Or use --sandbox portable.`);
    return { ...(await openPortableSandbox()), notice: `Time and memory are sampled, not exact: ${cause}.` };
  }
}
