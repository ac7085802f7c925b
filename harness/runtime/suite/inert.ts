/** Any chain of calls and properties may start here, and does nothing. */
export const INERT: () => unknown = new Proxy(() => INERT, {
  get: (target, key) => (typeof key === 'symbol' || key === 'then' || key in target ? Reflect.get(target, key) : INERT),
});
