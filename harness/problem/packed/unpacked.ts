// A problem that comes as one file is written out into a temporary folder, which lasts as long as the process.

import { statSync } from 'node:fs';
import { basename, join, parse } from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { InputError, JudgeError } from '../../model/errors.ts';
import { showAs, shownPath } from '../../system/files.ts';
import { packageFile } from '../../system/installation.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../system/temporary.ts';
import type { Unpacking, UnpackOrder } from '../../system/zip/unpack-thread.ts';

const PATIENCE_MS = 300_000;

const written = new Map<string, { stamp: string; parent: string }>();

/** Written again only if the file has changed. `write` gives the folder's path inside the file, for messages. */
export function unpacked(file: string, write: (folder: string) => string): string {
  const { size, ctimeMs } = statSync(file);
  const [stamp, name] = [`${size} ${ctimeMs}`, parse(file).name.replace(/^\.+/, '') || basename(file)];
  const known = written.get(file);
  if (known?.stamp === stamp) return join(known.parent, name);
  const parent = makeTemporaryFolder();
  try {
    showAs(join(parent, name), file + write(join(parent, name)));
  } catch (error) {
    removeTemporaryFolder(parent);
    throw error;
  }
  written.set(file, { stamp, parent });
  return join(parent, name);
}

export const isZipName = (file: string): boolean => /\.(zip|kpp)$/i.test(file);

function unzip(file: string, folder: string): string {
  const { port1: inbox, port2: port } = new MessageChannel();
  const order: UnpackOrder = { file, folder, port, ended: new Int32Array(new SharedArrayBuffer(4)) };
  const thread = new Worker(packageFile('dist', 'unpack.cjs'), {
    workerData: order,
    transferList: [port],
    execArgv: [],
  });
  thread.on('error', () => {}).unref();
  Atomics.wait(order.ended, 0, 0, PATIENCE_MS);
  const outcome: Unpacking | undefined = receiveMessageOnPort(inbox)?.message;
  inbox.close();
  void thread.terminate();
  if (outcome && 'wrappers' in outcome) return outcome.wrappers;
  if (outcome?.lacksSpace)
    throw new JudgeError(`Cannot unpack ${shownPath(file)}: ${outcome.fault}. Free some space, or set TMPDIR.`);
  throw new InputError(
    `Cannot read ${shownPath(file)}: ${outcome?.fault.replace(/\.$/, '') ?? 'unpacking did not finish'}.`,
    'Download it again, or unpack it yourself and give the folder.',
  );
}

export const unzipped = (file: string): string => unpacked(file, (folder) => unzip(file, folder));
