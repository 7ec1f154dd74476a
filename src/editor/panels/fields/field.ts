import type { Json } from '../../../document/types';
import type { InputSpec } from '../../../sdk/ports';

export interface FieldProps<Value> {
  readonly label: string;
  readonly spec: InputSpec;
  readonly value: Value;
  /** Throws a `GraphError` for a value that is refused. Changes marked `isDragging` are one step of undo. */
  readonly onChange: (value: Json, isDragging?: boolean) => void;
  readonly onRelease: () => void;
}
