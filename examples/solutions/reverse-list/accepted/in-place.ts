type List = { value: number; next: List } | null;

export function reverse(head: List, reversed: List = null): List {
  if (!head) return reversed;
  const rest = head.next;
  head.next = reversed;
  return reverse(rest, head);
}
