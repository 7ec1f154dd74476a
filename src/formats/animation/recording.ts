import { fail } from '../../document/problems';
import {
  agentCount,
  bytesOf,
  frameFloats,
  PRESENCE,
  ROW,
  ROW_FLOATS,
  type Cast,
  type Scratch,
  type Shot,
  type Sink,
} from './shot';

/** Tracks are gathered for as many agents at a time as fit in this. */
const BLOCK_BYTES = 16 * 2 ** 20;

/** The first and last of some frames through which an agent travels with no break. */
export type Run = readonly [first: number, last: number];

/** One agent through a whole shot. */
export interface Track {
  readonly cast: Cast;
  readonly id: number;
  /** A row for each frame. */
  readonly rows: Float32Array;
  readonly runs: readonly Run[];
  /** Its means while it is alive. */
  readonly colour: Float32Array;
  readonly scale: number;
}

/** A shot kept in scratch space, to be read again by frame or by agent. */
export class Recording {
  private constructor(
    private readonly shot: Shot,
    private readonly scratch: Scratch,
    private readonly progress: Sink['progress'],
  ) {}

  static async of(shot: Shot, { openScratch, progress }: Sink): Promise<Recording> {
    const scratch = await openScratch();
    for await (const frame of shot.frames) await scratch.append(bytesOf(frame));
    return new Recording(shot, scratch, progress);
  }

  async read(frame: number, firstRow: number, count: number): Promise<Float32Array> {
    return this.floats(frame, firstRow * ROW_FLOATS, count * ROW_FLOATS);
  }

  async floats(frame: number, first: number, count: number): Promise<Float32Array> {
    const bytes = await this.scratch.read((frame * frameFloats(this.shot) + first) * 4, count * 4);
    return new Float32Array(bytes.buffer, bytes.byteOffset, count);
  }

  /** Every agent that is ever alive. A track's rows last only until the next is asked for. */
  async *tracks(): AsyncGenerator<Track> {
    const { frameCount, species } = this.shot;
    const total = agentCount(this.shot);
    const trackFloats = frameCount * ROW_FLOATS;
    const blockAgents = Math.min(total, Math.ceil(BLOCK_BYTES / (trackFloats * 4)));
    const block = new Float32Array(blockAgents * trackFloats);
    let isEmpty = true;
    for (const cast of species) {
      for (let index = 0; index < cast.ids.length; index++) {
        const place = index % blockAgents;
        if (place === 0)
          await this.gather(block, cast.firstRow + index, Math.min(blockAgents, cast.ids.length - index));
        const track = trackOf(cast, cast.ids[index]!, block.subarray(place * trackFloats, (place + 1) * trackFloats));
        isEmpty &&= track.runs.length === 0;
        if (track.runs.length > 0) yield track;
        await this.progress('agents', cast.firstRow + index + 1, total);
      }
    }
    if (isEmpty) fail('bad-value', 'No agent is alive in any of these frames. Bake later ones, or more.');
  }

  private async gather(block: Float32Array, firstRow: number, count: number): Promise<void> {
    const { frameCount } = this.shot;
    for (let frame = 0; frame < frameCount; frame++) {
      const rows = await this.read(frame, firstRow, count);
      for (let agent = 0; agent < count; agent++) {
        const from = agent * ROW_FLOATS;
        const to = (agent * frameCount + frame) * ROW_FLOATS;
        for (let column = 0; column < ROW_FLOATS; column++) block[to + column] = rows[from + column]!;
      }
    }
  }
}

function trackOf(cast: Cast, id: number, rows: Float32Array): Track {
  const runs: [number, number][] = [];
  const sums = [0, 0, 0, 0];
  let alive = 0;
  for (let frame = 0, at = 0; at < rows.length; frame++, at += ROW_FLOATS) {
    const presence = rows[at + ROW.presence];
    if (presence === PRESENCE.absent) continue;
    if (presence === PRESENCE.arrives) runs.push([frame, frame]);
    else runs.at(-1)![1] = frame;
    alive++;
    for (let lane = 0; lane < 3; lane++) sums[lane]! += rows[at + ROW.colour + lane]!;
    sums[3]! += rows[at + ROW.scale]!;
  }
  const means = Float32Array.from(sums, (sum) => sum / alive);
  return { cast, id, rows, runs, colour: means.subarray(0, 3), scale: means[3]! };
}
