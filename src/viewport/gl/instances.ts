import type { AttributeConfig, Buffer, Regl } from 'regl';
import type { Instances } from '../../ir/instances';
import { rawBuffer } from './adapter';
import { attributesOf } from './commands';

const ATTRIBUTES = ['place', 'motion', 'pose', 'style', 'playing', 'fading'];
const NO_STYLE = { constant: [0, 0, 0, 0] } as AttributeConfig;

/** A species' instances in a vertex buffer, which transform feedback or an upload fills. */
export class InstanceVertices {
  count = 0;
  /** How many times it has been filled. */
  fills = 0;
  /** Its attributes for a point an agent, and for a mesh an agent. */
  asPoints: Record<string, AttributeConfig> = {};
  asMeshes: Record<string, AttributeConfig> = {};
  private readonly buffer: Buffer;
  private capacity = 0;

  constructor(regl: Regl) {
    this.buffer = regl.buffer({ type: 'float', length: 0 });
  }

  fill(instances: Instances): void {
    const { buffer } = this;
    const layout = Object.fromEntries(ATTRIBUTES.slice(0, instances.stride / 4).map((name) => [name, 4]));
    this.asPoints = { style: NO_STYLE, ...attributesOf(buffer, layout) };
    this.asMeshes = { style: NO_STYLE, ...attributesOf(buffer, layout, 1) };
    this.count = instances.count;
    this.fills++;
    const floats = instances.count * instances.stride;
    if (floats === 0) return;
    if (floats > this.capacity || floats < this.capacity / 4) {
      buffer({ type: 'float', usage: 'dynamic', length: floats * 4 });
      this.capacity = floats;
    }
    instances.writeTo({ upload: (data) => buffer.subdata(data), handle: rawBuffer(buffer) });
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
