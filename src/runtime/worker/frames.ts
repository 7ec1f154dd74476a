import type { Flock, Species } from '../flock';
import type { FlockAgents } from '../sight';
import type { Frame } from './protocol';

type List = Float32Array | Float64Array | Uint32Array | Uint8Array;

/** So that a flock which grows does not need a new buffer on every frame. */
const ROOM_TO_GROW = 1.25;
const ALIGNMENT = 8;

const roomFor = ({ byteLength }: List): number => Math.ceil(byteLength / ALIGNMENT) * ALIGNMENT;

function mapLists<T>(value: T, change: (list: List) => List): T {
  if (ArrayBuffer.isView(value)) return change(value as unknown as List) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, mapLists(part, change)])) as T;
}

/** Writes a flock's poses into buffers that go to the game and come back. */
export class FrameWriter {
  private spare: ArrayBuffer[] = [];
  private models: (string | undefined)[] = [];

  takeBack(buffers: readonly ArrayBuffer[]): void {
    this.spare.push(...buffers);
  }

  write(flock: Flock): Frame {
    const { time, steps, timeStep, world, fields, species } = flock;
    const agents = species.map(({ name }) => flock.agents(name));
    return { time, steps, timeStep, world, fields, species: this.withNewModels(species), ...this.packed(agents) };
  }

  private packed(all: readonly FlockAgents[]): Pick<Frame, 'agents' | 'buffer'> {
    let bytes = 0;
    for (const agents of all)
      mapLists(agents, (list) => {
        bytes += roomFor(list);
        return list;
      });
    this.spare = this.spare.filter(({ byteLength }) => byteLength >= bytes);
    const buffer = this.spare.pop() ?? new ArrayBuffer(Math.ceil(bytes * ROOM_TO_GROW));
    let start = 0;
    const inBuffer = (list: List): List => {
      const view = new (list.constructor as Float32ArrayConstructor)(buffer, start, list.length);
      view.set(list);
      start += roomFor(list);
      return view;
    };
    return { agents: all.map((agents) => mapLists(agents, inBuffer)), buffer };
  }

  /** A model may be megabytes. */
  private withNewModels(species: readonly Species[]): Species[] {
    const before = this.models;
    this.models = species.map(({ look }) => look.model?.data);
    return species.map((each, index) => {
      const { model, ...rest } = each.look;
      return model && model.data === before[index] ? { ...each, look: rest } : { ...each, look: { ...rest, model } };
    });
  }
}
