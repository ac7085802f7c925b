export class MinStack {
  private values: number[] = [];
  private minima: number[] = [];

  push(value: number): void {
    this.values.push(value);
    // A second copy of the minimum is not recorded.
    if (value < this.min()) this.minima.push(value);
  }

  pop(): number {
    const value = this.values.pop();
    if (value === undefined) throw new RangeError('empty');
    if (value === this.min()) this.minima.pop();
    return value;
  }

  min(): number {
    return this.minima.at(-1) ?? Infinity;
  }
}
