import type { Toolchain } from '../../compile/toolchain/find.ts';
import type { Machinery } from './runner.ts';

/** The tools of the built-in language that has this extension, known to work. */
export function toolchainOf(extension: '.py' | '.java', { languages, sandbox }: Machinery): Promise<Toolchain> {
  const id = extension === '.py' ? 'python3' : 'java';
  return languages.all.find((each) => each.idOf(extension) === id)?.toolchain?.(sandbox) as Promise<Toolchain>;
}
