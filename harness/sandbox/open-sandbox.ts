import { JudgeError, messageOf } from '../model/errors.ts';
import type { SandboxOptions } from '../model/options.ts';
import { phrase, theOption } from '../model/phrase.ts';
import { findLauncher, type Launcher, nativeSandbox } from './native.ts';
import { openPortableSandbox } from './portable.ts';
import type { Sandbox } from './sandbox.ts';
import { rememberedSelfTest } from './self-test.ts';

const NO_LANDLOCK =
  'this kernel or container has no Landlock; use Linux 5.13 or later with "landlock" in its lsm= list';

async function whyUnconfined(launcher: Launcher, confined: Sandbox): Promise<string | undefined> {
  if (launcher.landlock < 1) return NO_LANDLOCK;
  const fault = await rememberedSelfTest(confined);
  return fault && `the self-test failed: ${fault}`;
}

async function openNative(unconfined: boolean | undefined): Promise<Sandbox> {
  const launcher = await findLauncher();
  const confined = nativeSandbox(launcher, true);
  const shortfall = unconfined ? `${theOption('unconfined')} was given` : await whyUnconfined(launcher, confined);
  if (!shortfall) return confined;
  await confined.close?.();
  const open = nativeSandbox(launcher, false);
  const fault = await rememberedSelfTest(open);
  if (fault) throw new JudgeError('judge-failed', fault);
  return { ...open, shortfall };
}

export async function openSandbox({ sandbox: name, unconfined }: SandboxOptions = {}): Promise<Sandbox> {
  let shortfall = `${theOption('sandbox', 'portable')} was given`;
  try {
    if (name !== 'portable') return await openNative(unconfined);
  } catch (error) {
    const cause = messageOf(error).replace(/\.$/, '');
    if (name)
      throw new JudgeError(
        'judge-failed',
        phrase`The native sandbox cannot start: ${cause}. Or use ${theOption('sandbox', 'portable')}.`,
      );
    shortfall = cause;
  }
  return { ...(await openPortableSandbox(!unconfined)), shortfall };
}
