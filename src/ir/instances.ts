import type { AgentTable } from './agent-table';
import { PLAY_FIELDS, playingColumn, styleColumn, type Schema } from './columns';

/**
 * What the viewport draws an agent from, as offsets in floats. The id is -1 for an agent that is absent, and only
 * agents that differ have a colour and a scale. shaders/view/agent.glsl reads them in fours.
 */
export const INSTANCE = {
  position: 0,
  id: 3,
  velocity: 4,
  phase: 7,
  facingX: 8,
  facingZ: 9,
  bank: 10,
  tint: 11,
  colour: 12,
  scale: 15,
  playing: 16,
} as const;

/** Floats an instance, without a colour and a scale, with them, and with `PLAY_FIELDS` too, where the scale may be 0. */
export const STRIDE = { plain: 12, styled: 16, playing: 24 } as const;

/** A vertex buffer with room for the instances. They are uploaded to it, or written into its WebGL buffer. */
export interface InstanceBuffer {
  upload(floats: Float32Array): void;
  readonly handle: object;
}

/** The instances of one species. They hold until the next step. */
export interface Instances {
  readonly count: number;
  readonly stride: number;
  /** Left out where looking at them would take a read-back. */
  readonly floats?: Float32Array;
  writeTo(buffer: InstanceBuffer): void;
}

export function instancesIn(floats: Float32Array, stride: number): Required<Instances> {
  return { count: floats.length / stride, stride, floats, writeTo: (buffer) => buffer.upload(floats) };
}

export function strideOf(schema: Schema): number {
  if (playingColumn(schema)) return STRIDE.playing;
  return styleColumn(schema, 'colour') ? STRIDE.styled : STRIDE.plain;
}

/** What transform feedback does on the GPU, for the CPU back ends. */
export function packInstances(table: AgentTable, into: Float32Array): void {
  const { schema, floats } = table;
  const stride = strideOf(schema);
  const tint = styleColumn(schema, 'tint');
  const copied = styleColumn(schema, 'colour') ? STRIDE.styled : STRIDE.plain;
  const playing = playingColumn(schema);
  for (let row = 0, from = 0, to = 0; from < floats.length; row++, from += schema.width, to += stride) {
    // A row starts as an instance does, but for the status in place of the tint.
    for (let offset = 0; offset < copied; offset++) into[to + offset] = floats[from + offset]!;
    if (playing) {
      into.fill(0, to + copied, to + stride);
      for (let field = 0; field < PLAY_FIELDS.length; field++)
        into[to + INSTANCE.playing + field] = table.get(row, playing, field);
    }
    into[to + INSTANCE.tint] = tint ? table.get(row, tint) : 0;
    if (!table.isAlive(row)) into[to + INSTANCE.id] = -1;
  }
}
