// Says on stderr when a program asks a built-in object for one of these members, which only a newer Node has.
import { writeSync } from 'node:fs';
import type { Addition } from '../compile/newer-names.ts';

function objectAt(path: string): unknown {
  if (path.startsWith('node:')) return process.getBuiltinModule(path);
  if (path === 'Iterator.prototype') return Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  return path.split('.').reduce((object: object, key) => object && Reflect.get(object, key), globalThis);
}

for (const { owner, name } of JSON.parse(process.env.TILTYARD_PROBE ?? '[]') as Addition[]) {
  const object = objectAt(owner);
  if (!object || name in Object(object)) continue;
  const label = owner === 'globalThis' ? name : `${owner}.${name}`;
  Object.defineProperty(object, name, {
    configurable: true,
    get: () => void writeSync(2, `\nTypeError: ${label} is not a function\n`),
    set(value) {
      if (this === object) writeSync(2, `\nIt brings its own ${label}.\n`);
      Object.defineProperty(this, name, { value, configurable: true, writable: true });
    },
  });
}
