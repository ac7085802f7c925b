interface Abandonable {
  abandon(ending: { status: 'unsupported'; detail: string }): never;
}

/** That of the running input. `import * as fs` copies the members, so the object that is asked cannot say. */
let current: Abandonable;
/** By label. They are made once, as a new prototype for each input would slow V8. */
const prototypes = new Map<string, object>();

function prototypeFor(label: string, real: object, parent: object): object {
  const get = (_: object, name: string | symbol, receiver: unknown): unknown =>
    typeof name === 'string' && name in real && !(name in parent)
      ? current.abandon({ status: 'unsupported', detail: `${label}.${name}` })
      : Reflect.get(parent, name, receiver);
  return new Proxy(Object.freeze(Object.create(parent)), { get });
}

/** `members`, over a prototype that answers for the rest of `real` by giving up. */
export function partial<T extends object>(host: Abandonable, label: string, real: object, members: T): T {
  const prototype = prototypes.get(label) ?? prototypeFor(label, real, Object.getPrototypeOf(members));
  prototypes.set(label, prototype);
  current = host;
  return Object.setPrototypeOf(members, prototype);
}
