export function larger(a, b) {
  if (a === null) throw new RangeError('no value');
  return a > b ? a : b;
}
