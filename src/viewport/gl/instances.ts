import type { AttributeConfig, Buffer, Regl } from 'regl';
import { INSTANCE_FLOATS } from '../../ir/instances';
import type { Flock } from '../types';
import { rawBuffer } from './adapter';
import { attributesOf } from './commands';

const LAYOUT = { place: 4, motion: 4, pose: 4 } as const;

/** A flock's instances on the GPU, which transform feedback or an upload fills. */
export class Instances {
  count = 0;
  /** How many times it has been filled. */
  fills = 0;
  /** Its attributes for a point an agent, and for a mesh an agent. */
  readonly asPoints: Record<string, AttributeConfig>;
  readonly asMeshes: Record<string, AttributeConfig>;
  private readonly buffer: Buffer;
  private capacity = 0;

  constructor(regl: Regl) {
    this.buffer = regl.buffer({ type: 'float', length: 0 });
    this.asPoints = attributesOf(this.buffer, LAYOUT);
    this.asMeshes = attributesOf(this.buffer, LAYOUT, 1);
  }

  fill({ count, instances }: Pick<Flock, 'count' | 'instances'>): void {
    this.count = count;
    this.fills++;
    if (count === 0) return;
    if (count > this.capacity || count < this.capacity / 4) {
      this.buffer({ type: 'float', usage: 'dynamic', length: count * INSTANCE_FLOATS * 4 });
      this.capacity = count;
    }
    if (typeof instances === 'function') instances(rawBuffer(this.buffer));
    else this.buffer.subdata(instances);
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
