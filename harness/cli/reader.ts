import type { LocalReader, OptionName } from '../model/reader.ts';
import { pathSeenFrom } from '../system/files.ts';

/** The flags that are not their option's name with hyphens. */
const FLAGS: Partial<Record<OptionName, string>> = {
  cases: 'case',
  entries: 'entry',
  memoryMiB: 'memory-limit',
  outputMiB: 'output-limit',
  packages: 'package',
  seconds: 'time',
  shrinkSeconds: 'shrink-time',
  timeMs: 'time-limit',
};

/** Someone at a shell in `folder`. */
export function commandLineReader(folder: string): LocalReader {
  return {
    folder,
    path: (path) => pathSeenFrom(folder, path),
    option(name, value = true) {
      const flag = FLAGS[name] ?? name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      if (typeof value === 'boolean') return value ? `--${flag}` : `--no-${flag}`;
      return `--${flag} ${value}`;
    },
  };
}
