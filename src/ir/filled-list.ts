/** Many times faster than `Array.from`, for the tables that the compiler keeps of every register. */
export function filledList<Item>(length: number, item: Item): Item[] {
  const list: Item[] = [];
  list.length = length;
  return list.fill(item);
}
