export class MinStack {
  readonly #values: number[] = [];

  push(value: number): void {
    this.#values.push(value);
  }

  pop(): number {
    const value = this.#values.pop();
    if (value === undefined) throw new Error('The stack is empty.');
    return value;
  }

  min(): number {
    return Math.min(...this.#values);
  }
}
