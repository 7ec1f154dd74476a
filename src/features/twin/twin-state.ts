import { signal } from '@preact/signals';

/** Graph A is the engine's baseline, and B is the open graph. */
export class TwinState {
  /** Whether an edit starts both again, so that the edit is all that sets them apart. */
  readonly restartsOnEdit = signal(true);
}
