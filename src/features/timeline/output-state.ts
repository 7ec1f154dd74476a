import { signal } from '@preact/signals';
import type { BakeFormat } from '../../bake/formats';
import type { VideoFormat } from './video';

export type OutputKind = BakeFormat | VideoFormat | 'png';

export interface OutputChoice {
  readonly kind: OutputKind;
  readonly terrain: boolean;
  readonly bodies: boolean;
  readonly values: boolean;
  readonly width: number;
  readonly height: number;
}

export interface OutputProgress {
  readonly doing: string;
  readonly fraction: number | undefined;
  readonly cancel: () => void;
}

export class OutputState {
  /** What the timeline will write. The Export menu sets it too. */
  readonly choice = signal<OutputChoice>({
    kind: 'glb',
    terrain: true,
    bodies: false,
    values: false,
    width: 1920,
    height: 1080,
  });
  /** The one that is under way. It goes on while the timeline is closed. */
  readonly job = signal<OutputProgress | undefined>(undefined);

  choose(change: Partial<OutputChoice>): void {
    this.choice.value = { ...this.choice.peek(), ...change };
  }
}
