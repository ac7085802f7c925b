import { appendFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { JudgeError, messageOf } from '../model/errors.ts';
import { phrase, thePath } from '../model/phrase.ts';
import { isFile } from '../system/files.ts';
import { quietly } from '../system/quietly.ts';

/**
 * A file of JSON lines for each key, only ever appended to. So two runs at once cannot undo each other's work,
 * and a run that is killed leaves at most one torn line, which is passed over.
 */
export class ResultStore<Entry> {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  read(key: string): Entry[] {
    const file = join(this.#folder, `${key}.jsonl`);
    const lines = isFile(file) ? readFileSync(file, 'utf8').split('\n') : [];
    return lines.filter((line) => line.startsWith('{')).flatMap((line) => quietly(() => JSON.parse(line)) ?? []);
  }

  remove(key: string): void {
    rmSync(join(this.#folder, `${key}.jsonl`), { force: true });
  }

  append(key: string, entry: Entry): void {
    try {
      mkdirSync(this.#folder, { recursive: true });
      // The newline comes first, to close a torn line.
      appendFileSync(join(this.#folder, `${key}.jsonl`), `\n${JSON.stringify(entry)}`);
    } catch (error) {
      throw new JudgeError(
        'storage-failed',
        phrase`Cannot write to ${thePath(this.#folder)}: ${messageOf(error)}. Free some space, and run again to resume.`,
      );
    }
  }
}
