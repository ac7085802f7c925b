export interface Host {
  abandon(ending: { status: 'unsupported'; detail: string }): never;
}

/** `members`, over a prototype that answers for the rest of `real` by giving up. */
export function partial<T extends object>(host: Host, label: string, real: object, members: T): T {
  const get = (parent: object, name: string | symbol, receiver: unknown): unknown =>
    name in real && !(name in parent) && typeof name === 'string'
      ? host.abandon({ status: 'unsupported', detail: `${label}.${name}` })
      : Reflect.get(parent, name, receiver);
  return Object.setPrototypeOf(members, new Proxy(Object.create(Object.getPrototypeOf(members)), { get }));
}
