/**
 * Visits everything reachable from the roots once, children first. It keeps its own stack, since a chain of
 * thousands of nodes would overflow the real one. `onCycle` gets the items of a loop, which is then not followed.
 */
export function postOrder<T>(
  roots: Iterable<T>,
  childrenOf: (item: T) => readonly T[],
  visit: (item: T) => void,
  onCycle?: (loop: T[]) => void,
): void {
  const finished = new Map<T, boolean>();
  const stack: { item: T; children: readonly T[]; next: number }[] = [];
  const enter = (item: T): void => {
    const state = finished.get(item);
    if (state === undefined) {
      finished.set(item, false);
      stack.push({ item, children: childrenOf(item), next: 0 });
    } else if (!state) {
      onCycle?.(stack.slice(stack.findLastIndex((frame) => frame.item === item)).map((frame) => frame.item));
    }
  };
  for (const root of roots) {
    enter(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      if (top.next < top.children.length) {
        enter(top.children[top.next++]!);
      } else {
        stack.pop();
        finished.set(top.item, true);
        visit(top.item);
      }
    }
  }
}
