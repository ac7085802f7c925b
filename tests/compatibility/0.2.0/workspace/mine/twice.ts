export function twice(act: () => unknown): void {
  act();
  act();
}
