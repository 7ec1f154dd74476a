import type { GLTF } from '@gltf-transform/core';
import type { Track } from './recording';
import { bytesOf, posesOf, ROW, ROW_FLOATS, weighPoses, type Figure, type Scratch, type Shot } from './shot';

/**
 * In frames after the last one of a run: when an agent vanishes, and when it appears if the next run starts at once.
 * It crosses the world unseen between the two. Neither is a half, which a player at twice the rate would land on.
 */
const VANISHES = 0.51;
const APPEARS = 0.53;
const [UNSIGNED_BYTE, FLOAT] = [5121, 5126] as const;
const PIECE_BYTES = 4 * 2 ** 20;

interface Key {
  /** In frames from the first. */
  readonly time: number;
  /** Where the row that it shows starts. */
  readonly at: number;
}

/** An animation whose keys go to scratch space, since there may be more of them than memory should hold. */
export class Clip {
  byteLength = 0;
  private readonly accessors: GLTF.IAccessor[] = [];
  private readonly samplers: GLTF.IAnimationSampler[] = [];
  private readonly targets: { track: number; path: GLTF.AnimationChannelTargetPath }[] = [];
  private pending: Uint8Array<ArrayBuffer>[] = [];
  private everyFrame: number | undefined;
  private tracks = 0;

  constructor(
    private readonly shot: Shot,
    private readonly scratch: Scratch,
  ) {}

  async add({ rows, runs, cast, scale }: Track): Promise<void> {
    const lastFrame = this.shot.frameCount - 1;
    const keys = keysOf(runs);
    const isWhole = runs[0]![0] === 0 && runs[0]![1] === lastFrame;
    const times = (): number => this.times(keys.map(({ time }) => time));
    const input = isWhole ? (this.everyFrame ??= times()) : times();
    this.channel('translation', input, this.accessor('VEC3', columnsAt(rows, keys, ROW.position, 3)));
    this.channel('rotation', input, this.accessor('VEC4', shortestTurns(columnsAt(rows, keys, ROW.orientation, 4))));
    if (posesOf(cast.figure).length > 0)
      this.channel('weights', input, this.accessor('SCALAR', weightsAt(rows, keys, cast.figure)));
    if (!isWhole) {
      const switches = switchesOf(runs, lastFrame);
      const scales = Float32Array.from(switches.flatMap(([, isShown]) => [1, 1, 1].fill(isShown * scale)));
      this.channel('scale', this.times(switches.map(([time]) => time)), this.accessor('VEC3', scales), 'STEP');
    }
    for (const bytes of this.pending) await this.scratch.append(bytes);
    this.pending = [];
    this.tracks++;
  }

  /** Adds itself to a file's JSON, with its keys at an offset in the one buffer. `nodes` has each track's index, and then those of any children that share its weights. */
  describe(json: GLTF.IGLTF, byteOffset: number, nodes: readonly (readonly number[])[]): void {
    const first = json.accessors!.length;
    const bufferView = json.bufferViews!.push({ buffer: 0, byteOffset, byteLength: this.byteLength }) - 1;
    json.buffers![0]!.byteLength = byteOffset + this.byteLength;
    for (const accessor of this.accessors) json.accessors!.push({ bufferView, ...accessor });
    const samplers = this.samplers.map((each) => ({ ...each, input: each.input + first, output: each.output + first }));
    const channels = this.targets.flatMap(({ track, path }, sampler) =>
      nodes[track]!.slice(0, path === 'weights' ? undefined : 1).map((node) => ({ sampler, target: { node, path } })),
    );
    json.animations = [{ name: this.shot.title, samplers, channels }];
  }

  async *bytes(): AsyncGenerator<Uint8Array<ArrayBuffer>> {
    for (let offset = 0; offset < this.byteLength; offset += PIECE_BYTES)
      yield this.scratch.read(offset, Math.min(PIECE_BYTES, this.byteLength - offset));
  }

  private channel(path: GLTF.AnimationChannelTargetPath, input: number, output: number, interpolation?: 'STEP'): void {
    this.samplers.push({ input, output, interpolation });
    this.targets.push({ track: this.tracks, path });
  }

  private times(frames: readonly number[]): number {
    const { firstFrame, fps } = this.shot;
    const seconds = Float32Array.from(frames, (frame) => (firstFrame + frame) / fps);
    return this.accessor('SCALAR', seconds, { min: [seconds[0]!], max: [seconds.at(-1)!] });
  }

  private accessor(
    type: 'SCALAR' | 'VEC3' | 'VEC4',
    values: Float32Array<ArrayBuffer> | Uint8Array<ArrayBuffer>,
    bounds?: Pick<GLTF.IAccessor, 'min' | 'max'>,
  ): number {
    const count = values.length / { SCALAR: 1, VEC3: 3, VEC4: 4 }[type];
    const kind =
      values instanceof Uint8Array ? { componentType: UNSIGNED_BYTE, normalized: true } : { componentType: FLOAT };
    this.accessors.push({ byteOffset: this.byteLength, type, count, ...kind, ...bounds });
    // The floats that come next must start at a multiple of four.
    const padded = new Uint8Array(Math.ceil(values.byteLength / 4) * 4);
    padded.set(bytesOf(values));
    this.pending.push(padded);
    this.byteLength += padded.length;
    return this.accessors.length - 1;
  }
}

/** A key for each frame, and one on each side of a break, which holds the agent still until it is hidden. */
function keysOf(runs: Track['runs']): Key[] {
  const keys: Key[] = [];
  runs.forEach(([first, last], run) => {
    if (run > 0) keys.push({ time: first - 1 + APPEARS, at: first * ROW_FLOATS });
    for (let frame = first; frame <= last; frame++) keys.push({ time: frame, at: frame * ROW_FLOATS });
    if (run < runs.length - 1) keys.push({ time: last + VANISHES, at: last * ROW_FLOATS });
  });
  return keys;
}

/** When an agent is shown and hidden. They span the whole shot, so that the clip does, even after every agent has died. */
function switchesOf(runs: Track['runs'], lastFrame: number): [time: number, isShown: number][] {
  const switches: [number, number][] = [[0, +(runs[0]![0] === 0)]];
  for (const [first, last] of runs) {
    if (first > 0) switches.push([first - 1 + APPEARS, 1]);
    if (last < lastFrame) switches.push([last + VANISHES, 0]);
  }
  return [...switches, [lastFrame, switches.at(-1)![1]]];
}

function columnsAt(rows: Float32Array, keys: readonly Key[], column: number, width: number): Float32Array<ArrayBuffer> {
  const values = new Float32Array(keys.length * width);
  keys.forEach(({ at }, key) => {
    for (let lane = 0; lane < width; lane++) values[key * width + lane] = rows[at + column + lane]!;
  });
  return values;
}

/** A quaternion and its negative are one turn. Not every reader knows to take the short way between two. */
function shortestTurns(turns: Float32Array<ArrayBuffer>): Float32Array<ArrayBuffer> {
  for (let at = 4; at < turns.length; at += 4) {
    let dot = 0;
    for (let lane = at; lane < at + 4; lane++) dot += turns[lane]! * turns[lane - 4]!;
    if (dot < 0) for (let lane = at; lane < at + 4; lane++) turns[lane] = -turns[lane]!;
  }
  return turns;
}

function weightsAt(rows: Float32Array, keys: readonly Key[], figure: Figure): Uint8Array<ArrayBuffer> {
  const poses = posesOf(figure).length;
  const bytes = new Uint8Array(keys.length * poses);
  const weights = new Float32Array(poses);
  keys.forEach(({ at }, key) => {
    weighPoses(figure, rows, at, weights);
    for (let pose = 0; pose < poses; pose++) bytes[key * poses + pose] = Math.round(weights[pose]! * 255);
  });
  return bytes;
}
