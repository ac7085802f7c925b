/** Sizes of stretch to try removing from `length` things: about half, a quarter, and so on down to one. */
export function* stretchSizes(length: number): Generator<number> {
  for (let size = Math.ceil(length / 2); size > 0; size = size > 4 ? Math.ceil(size / 2) : size - 1) yield size;
}

/** Values from `floor` up towards `value`, halving the distance each time. */
export function* lowerValues(value: number, floor = 0): Generator<number> {
  for (let distance = value - floor; distance !== 0; distance = Math.trunc(distance / 2)) yield value - distance;
}
