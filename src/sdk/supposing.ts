import { Value } from '../ir/value';
import { postOrder } from '../ir/walk';

/** All that a value is worked out from on this step, by its own agent or by others. */
function partsOf({ source, args }: Value): readonly Value[] {
  if (source.kind === 'reduction') {
    const { value, where, set } = source.reduction;
    return [...args, value, where, set.accepts];
  }
  if (source.kind === 'procedure') return [...args, ...source.procedure.uses];
  return source.kind === 'published' || source.kind === 'total' || source.kind === 'ofRow'
    ? [...args, source.value]
    : args;
}

/** A value as it would be with `other` in place of `leaf`. Nothing, where the leaf reaches it by more than plain maths. */
export function supposing<V extends Value>(root: V, leaf: Value, other: Value): V | undefined {
  const changed = new Map<Value, Value | undefined>([[leaf, other]]);
  postOrder<Value>([root], partsOf, (value) => {
    if (!partsOf(value).some((part) => changed.has(part))) return;
    const args = value.args.map((arg) => (changed.has(arg) ? changed.get(arg) : arg));
    const isPlain = value.source.kind === 'operation' && !args.includes(undefined);
    changed.set(value, isPlain ? new Value(value.type, value.source, args as Value[], value) : undefined);
  });
  return changed.has(root) ? (changed.get(root) as V | undefined) : root;
}
