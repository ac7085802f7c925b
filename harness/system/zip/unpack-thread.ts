// A thread of its own, since problems load synchronously and the zip library does not read that way.

import { type MessagePort, workerData } from 'node:worker_threads';
import { messageOf } from '../../model/errors.ts';
import { lacksSpace } from '../temporary.ts';
import { unpack } from './unpack.ts';

export interface UnpackOrder {
  file: string;
  folder: string;
  port: MessagePort;
  /** Its one number becomes 1 when the thread ends. */
  ended: Int32Array;
}

export type Unpacking = { wrappers: string } | { fault: string; lacksSpace: boolean };

const { file, folder, port, ended } = workerData as UnpackOrder;

process.on('exit', () => {
  Atomics.store(ended, 0, 1);
  Atomics.notify(ended, 0);
});
unpack(file, folder).then(
  (wrappers) => port.postMessage({ wrappers }),
  (error) => port.postMessage({ fault: messageOf(error), lacksSpace: lacksSpace(error) }),
);
