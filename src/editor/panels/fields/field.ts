import type { Json, Pair } from '../../../document/types';
import type { InputSpec } from '../../../sdk/ports';

/** A stretch of a slider that is shown as a band. */
export interface SliderMark {
  readonly range: Pair;
  readonly text: string;
  /** It is drawn faintly. */
  readonly isRough: boolean;
}

export interface FieldProps<Value> {
  readonly label: string;
  readonly spec: InputSpec;
  readonly value: Value;
  readonly mark?: SliderMark;
  /** Throws a `GraphError` for a value that is refused. Changes marked `isDragging` are one step of undo. */
  readonly onChange: (value: Json, isDragging?: boolean) => void;
  readonly onRelease: () => void;
}
