export class Counter {
  private values: number[] = [];
  add(value: number): void {
    this.values.push(value);
  }
  mean(): number {
    return this.values.reduce((sum, each) => sum + each) / this.values.length;
  }
  seen(): Set<number> {
    return new Set(this.values);
  }
}
