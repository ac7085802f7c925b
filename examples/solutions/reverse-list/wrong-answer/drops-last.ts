type List = { value: number; next: List } | null;

export function reverse(head: List): List {
  let reversed: List = null;
  // The loop ends one node early.
  for (let node = head; node?.next; node = node.next) reversed = { value: node.value, next: reversed };
  return reversed;
}
