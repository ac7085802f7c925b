// A package's problem.xml: its elements, and the numbers and paths that they hold.

import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { phrase, thePath } from '../../model/phrase.ts';
import { clip } from '../../model/text.ts';
import { isInside, readText, statOf } from '../../system/files.ts';
import { elementsAt, parseXml, type XmlElement } from '../../system/xml.ts';

export const DESCRIPTOR_NAME = 'problem.xml';
export const MAIN_TESTSET = 'tests';
export const DOWNLOAD_AGAIN = 'Correct it, or download the package from Polygon again.';

const MOST_MIB = 8;

export class Descriptor {
  readonly folder: string;
  readonly file: string;
  readonly root: XmlElement | undefined;

  constructor(folder: string) {
    this.folder = folder;
    this.file = join(folder, DESCRIPTOR_NAME);
    const document = parseXml(readText(this.file, MOST_MIB).trimStart(), (message) => {
      throw this.fault(`it is not XML, at ${clip(message, 200).replace(/\.$/, '')}`);
    });
    [this.root] = elementsAt(document, 'problem');
  }

  all(path: string): XmlElement[] {
    return elementsAt(this.root, path);
  }

  fault(complaint: string, fix = DOWNLOAD_AGAIN): InputError {
    return new InputError('bad-problem', phrase`${thePath(this.file)}: ${complaint}.`, fix);
  }

  number(text: string | undefined, what: string, least: number, most: number): number {
    const value = text?.trim() ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const given = text === undefined ? 'missing' : `"${clip(text.trim(), 40)}"`;
    throw this.fault(`${what} is ${given}, and has to be a number from ${least} to ${most}`);
  }

  /** One that left the package, even through a link, could hand any of the user's files to a solution. */
  path(given: string): string {
    const path = resolve(this.folder, given.replaceAll('\\', '/'));
    const isSound = statOf(path)
      ? isInside(realpathSync(this.folder), realpathSync(path))
      : isInside(this.folder, path);
    if (isSound) return path;
    throw this.fault(`"${clip(given, 200)}" leads out of the package`, 'Put a copy of the file in the package.');
  }

  /** The file of the test with this number, by a pattern such as `tests/%02d`. */
  testPath(testset: XmlElement, kind: 'input' | 'output' | 'answer', number: number): string {
    const pattern = textIn(testset, `${kind}-path-pattern`) ?? '';
    const filled = pattern.replace(/%(0\d)?d/, (_, width = 0) => String(number).padStart(Number(width), '0'));
    if (filled === pattern) throw this.fault(`<${kind}-path-pattern> has no %d for the test's number`);
    return this.path(filled);
  }

  /** The source of a checker, an interactor, a validator or a solution. */
  source(program: XmlElement): { path: string; type: string } {
    const { path, type = '' } = elementsAt(program, 'source')[0]?.attributes ?? {};
    if (!path) throw this.fault(`a <${program.name}> has no <source path="...">`);
    return { path: this.path(path), type };
  }
}

export const textIn = (parent: XmlElement, name: string): string | undefined =>
  elementsAt(parent, name)[0]?.text.trim();
