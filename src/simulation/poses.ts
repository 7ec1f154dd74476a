import type { Triple, World } from '../document/types';
import type { AgentTable } from '../ir/agent-table';
import { columnsWith, STATE, styleColumn, type PlayField } from '../ir/columns';
import { staysLevel, type Look } from '../ir/scene';
import { stillnessOf } from '../ir/stillness';
import { clamp } from '../geometry/clamp';
import { agentsIn, type Agents } from './agents';

/** The agents of one species as a model would show them, in order of id. */
export interface Poses extends Agents {
  /** Unit quaternions x, y, z, w, for a model that faces +z with +y up. */
  readonly orientations: Float32Array;
  /** Through the wingbeat or the stride, from 0 to 1. */
  readonly phases: Float32Array;
  /** From 0 on the move to 1 at rest, where wings fold and nothing beats. */
  readonly stillness: Float32Array;
  /** From 0 at the species' colour to 1 at its tint colour. */
  readonly tints: Float32Array;
  /** Where the agents of a species differ: red, green and blue from 0 to 1, then a factor on the size. */
  readonly styles?: Float32Array;
  /** For a species that plays clips. A built-in body's poses count from 0, in the order that docs/own-models.md lists them. */
  readonly playing?: Playing;
}

/** What each agent plays: a mix of two clips, by their places in the model's list, each at a phase from 0 to 1. */
export interface Playing {
  readonly clips: Uint8Array;
  readonly phases: Float32Array;
  readonly previousClips: Uint8Array;
  readonly previousPhases: Float32Array;
  /** The share of `clips`. It rises to 1 as the previous clip fades. */
  readonly blends: Float32Array;
}

/** A move this many times longer than its speed explains is a jump, as when a place is filled by a new agent. */
const JUMP = 4;

export function posesIn(table: AgentTable, look: Look, rows = table.livingRowsById()): Poses {
  const orientations = new Float32Array(rows.length * 4);
  const climbs = +!staysLevel(look);
  for (let agent = 0; agent < rows.length; agent++) {
    const row = rows[agent]!;
    const vx = table.get(row, STATE.velocity, 0);
    const vy = table.get(row, STATE.velocity, 1);
    const vz = table.get(row, STATE.velocity, 2);
    // As the viewport draws it: a slow body hardly pitches.
    const pitch = Math.atan2(vy * climbs, Math.sqrt(vx * vx + vz * vz) + look.size * 0.5);
    const yaw = Math.atan2(table.get(row, STATE.facingX), table.get(row, STATE.facingZ));
    writeOrientation(orientations, agent * 4, yaw, -pitch, table.get(row, STATE.bank));
  }
  const tint = styleColumn(table.schema, 'tint');
  const tints = tint ? table.read(tint, rows).map((value) => clamp(value, 0, 1)) : new Float32Array(rows.length);
  const colour = styleColumn(table.schema, 'colour');
  const scale = styleColumn(table.schema, 'scale');
  const agents = agentsIn(table, rows);
  const stillness = new Float32Array(rows.length).map((_, agent) =>
    stillnessOf(agents.velocities, agent * 3, look.body, look.size * (scale ? table.get(rows[agent]!, scale) : 1)),
  );
  const poses = {
    ...agents,
    orientations,
    phases: table.read(STATE.phase, rows),
    stillness,
    tints,
    ...playingIn(table, rows),
  };
  if (!colour || !scale || rows.length === 0) return poses;
  const styles = new Float32Array(rows.length * 4);
  rows.forEach((row, agent) => {
    for (let lane = 0; lane < 3; lane++) styles[agent * 4 + lane] = table.get(row, colour, lane);
    styles[agent * 4 + 3] = table.get(row, scale);
  });
  return { ...poses, styles };
}

function playingIn(table: AgentTable, rows: Uint32Array): Pick<Poses, 'playing'> {
  const columns = columnsWith(table.schema, 'playing');
  if (columns.length === 0) return {};
  const read = (field: PlayField): Float32Array =>
    table.read(
      columns.find(({ name }) => name === field)!,
      rows,
    );
  return {
    playing: {
      clips: new Uint8Array(read('clip')),
      phases: read('phase'),
      previousClips: new Uint8Array(read('previousClip')),
      previousPhases: read('previousPhase'),
      blends: read('blend'),
    },
  };
}

/** Turns about y, then the body's own x, then its own z. */
function writeOrientation(into: Float32Array, at: number, aboutY: number, aboutX: number, aboutZ: number): void {
  const sy = Math.sin(aboutY / 2);
  const cy = Math.cos(aboutY / 2);
  const sx = Math.sin(aboutX / 2);
  const cx = Math.cos(aboutX / 2);
  const sz = Math.sin(aboutZ / 2);
  const cz = Math.cos(aboutZ / 2);
  into[at] = sx * cy * cz + cx * sy * sz;
  into[at + 1] = cx * sy * cz - sx * cy * sz;
  into[at + 2] = cx * cy * sz - sx * sy * cz;
  into[at + 3] = cx * cy * cz + sx * sy * sz;
}

export interface Interval {
  readonly world: World;
  /** The seconds between the two poses. */
  readonly timeStep: number;
}

/**
 * The agents of `after`, a fraction of the way to there from `before`. One that has just been born stands where it is,
 * and one that wraps leaves by one edge and comes in by the other.
 */
export function blendPoses(before: Poses, after: Poses, fraction: number, { world, timeStep }: Interval): Poses {
  const positions = after.positions.slice();
  const velocities = after.velocities.slice();
  const orientations = after.orientations.slice();
  const phases = after.phases.slice();
  const stillness = after.stillness.slice();
  const playing = after.playing && structuredClone(after.playing);
  const period: Triple = world.edges === 'wrap' ? world.size : [0, 0, 0];
  const lowest: Triple = [-world.size[0] / 2, 0, -world.size[2] / 2];
  const back = 1 - fraction;
  const move = [0, 0, 0];
  for (let agent = 0, old = 0; agent < after.ids.length && back > 0; agent++) {
    while (before.ids[old]! < after.ids[agent]!) old++;
    if (before.ids[old] !== after.ids[agent]) continue;
    let squaredMove = 0;
    let squaredSpeed = 0;
    for (let axis = 0; axis < 3; axis++) {
      const straight = positions[agent * 3 + axis]! - before.positions[old * 3 + axis]!;
      move[axis] = period[axis]! > 0 ? straight - period[axis]! * Math.round(straight / period[axis]!) : straight;
      squaredMove += move[axis]! ** 2;
      squaredSpeed += Math.max(velocities[agent * 3 + axis]! ** 2, before.velocities[old * 3 + axis]! ** 2);
    }
    if (Math.sqrt(squaredMove) > JUMP * Math.sqrt(squaredSpeed) * timeStep + 1) continue;
    for (let axis = 0; axis < 3; axis++) {
      const at = agent * 3 + axis;
      const hasWrapped =
        Math.abs(positions[at]! - before.positions[old * 3 + axis]!) > period[axis]! / 2 && period[axis]! > 0;
      const place = positions[at]! - move[axis]! * back;
      positions[at] = hasWrapped ? place - period[axis]! * Math.floor((place - lowest[axis]!) / period[axis]!) : place;
      velocities[at]! += (before.velocities[old * 3 + axis]! - velocities[at]!) * back;
    }
    blendOrientation(orientations, agent * 4, before.orientations, old * 4, back);
    const beat = (phases[agent]! - before.phases[old]! + 1) % 1;
    phases[agent] = (phases[agent]! - beat * back + 1) % 1;
    stillness[agent]! += (before.stillness[old]! - stillness[agent]!) * back;
    if (playing && before.playing) rewindPlaying(playing, agent, before.playing, old, back);
  }
  return { ...after, positions, velocities, orientations, phases, stillness, ...(playing && { playing }) };
}

/** Takes one agent's clips a share of the way back to where they were. */
function rewindPlaying(now: Playing, agent: number, before: Playing, old: number, share: number): void {
  const rewound = (phase: number, earlier: number): number => {
    const back = phase - (phase - earlier - Math.round(phase - earlier)) * share;
    return back === 1 ? back : back - Math.floor(back);
  };
  const hasSwitched = now.clips[agent] !== before.clips[old];
  if (!hasSwitched) now.phases[agent] = rewound(now.phases[agent]!, before.phases[old]!);
  now.previousPhases[agent] = rewound(
    now.previousPhases[agent]!,
    (hasSwitched ? before.phases : before.previousPhases)[old]!,
  );
  now.blends[agent]! += ((hasSwitched ? 0 : before.blends[old]!) - now.blends[agent]!) * share;
}

/** Moves one quaternion a share of the way to another, the short way round. */
function blendOrientation(into: Float32Array, at: number, other: Float32Array, from: number, share: number): void {
  let dot = 0;
  let squared = 0;
  for (let lane = 0; lane < 4; lane++) dot += into[at + lane]! * other[from + lane]!;
  for (let lane = 0; lane < 4; lane++) {
    into[at + lane] = into[at + lane]! * (1 - share) + other[from + lane]! * (dot < 0 ? -share : share);
    squared += into[at + lane]! ** 2;
  }
  for (let lane = 0; lane < 4; lane++) into[at + lane]! /= Math.sqrt(squared);
}
