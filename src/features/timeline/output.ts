import { signal } from '@preact/signals';
import type { BakeFormat } from '../../bake/formats';
import type { VideoFormat } from './video';

export type OutputKind = BakeFormat | VideoFormat | 'png';

export interface OutputChoice {
  readonly kind: OutputKind;
  readonly terrain: boolean;
  readonly bodies: boolean;
  readonly width: number;
  readonly height: number;
}

/** What the timeline will write. The Export menu sets it too. */
export const output = signal<OutputChoice>({ kind: 'glb', terrain: true, bodies: false, width: 1920, height: 1080 });

export function choose(change: Partial<OutputChoice>): void {
  output.value = { ...output.peek(), ...change };
}
