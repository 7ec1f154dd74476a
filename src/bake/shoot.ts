import { rgb } from '../document/colour';
import type { Triple } from '../document/types';
import { agentCount, frameFloats, PRESENCE, ROW, ROW_FLOATS, rowsOf } from '../formats/animation/shot';
import type { Cast, Figure, Shot, Sink } from '../formats/animation/shot';
import { listsFor, type ValueColumn } from '../formats/value-columns';
import { styleColumn } from '../ir/columns';
import type { Playing, Poses } from '../simulation/poses';
import type { Simulation } from '../simulation/simulation';
import { bodyOf } from '../viewport/shapes/models';
import { playedFigureFor } from './animated-casts';
import { effortOf, figureOf } from './figure';
import type { Playhead } from './playhead';
import { frameCountOf, timeOf, type Timeline } from './timeline';

/** A timeline's frames, from a simulation that has not yet stepped. */
export async function shoot(
  simulation: Simulation,
  playhead: Playhead,
  timeline: Timeline,
  progress: Sink['progress'],
  columns: readonly ValueColumn[] = [],
): Promise<Shot> {
  const played = await Promise.all(simulation.species.map(({ look }) => playedFigureFor(look)));
  const seenClips = played.map(() => new Set<number>());
  const species: Cast[] = [];
  simulation.species.forEach((info, index) => {
    const { name, plan, look } = info;
    const table = simulation.table(index);
    const ids = table.rowsById().map((row) => table.id(row));
    const hasScales = styleColumn(plan.schema, 'scale') !== undefined;
    const hasTints = styleColumn(plan.schema, 'tint') !== undefined;
    species.push({
      name,
      ids,
      firstRow: agentCount({ species }),
      figure: played[index] ?? figureOf(look),
      hasTints,
      hasScales,
    });
  });
  let end = agentCount({ species }) * ROW_FLOATS;
  species.forEach((cast, index) => {
    const named = simulation.species[index]!.plan.values;
    const held = listsFor(columns, named, named);
    const values = columns.flatMap((column, at) => {
      if (!held[at]) return [];
      const value = { column, first: end, width: column.isVector ? 3 : 1 };
      end += value.width * cast.ids.length;
      return value;
    });
    species[index] = { ...cast, values };
  });
  const { fps, firstFrame, lastFrame } = timeline;

  async function copyValues(frame: Float32Array): Promise<void> {
    for (const [index, cast] of species.entries()) {
      if (!cast.values?.length) continue;
      const own = cast.values.map(({ column }) => column);
      const lists = listsFor(own, simulation.species[index]!.plan.values, await playhead.values(index));
      eachRow(cast, (await playhead.present())[index]!, (row, agent) =>
        cast.values!.forEach(({ first, width }, at) =>
          frame.set(lists[at]!.subarray(agent * width, (agent + 1) * width), first + (row - cast.firstRow) * width),
        ),
      );
    }
  }

  async function* frames(): Shot['frames'] {
    const lastStep = playhead.stepAt(timeOf(timeline, lastFrame));
    const whole = new Float32Array(frameFloats({ species }));
    const rows = whole.subarray(0, agentCount({ species }) * ROW_FLOATS);
    for (const [index, cast] of species.entries()) {
      // What stands for those that are not yet born.
      const { colour } = simulation.species[index]!.look;
      const own = rowsOf(rows, cast);
      for (let at = 0; at < own.length; at += ROW_FLOATS) {
        own[at + ROW.orientation + 3] = own[at + ROW.scale] = 1;
        own.set(rgb(colour), at + ROW.colour);
      }
    }
    /** For how many steps each agent has been alive since the frame before. A place can be refilled within a frame. */
    const lived = new Uint32Array(agentCount({ species }));
    for (let frame = firstFrame; frame <= lastFrame; frame++) {
      const time = timeOf(timeline, frame);
      const stepsBefore = playhead.steps;
      lived.fill(0);
      while (await playhead.advance(time)) {
        await progress('steps', playhead.steps, lastStep);
        if (frame === firstFrame) continue;
        (await playhead.present()).forEach((poses, index) => eachRow(species[index]!, poses, (row) => lived[row]!++));
      }
      const steps = playhead.steps - stepsBefore;
      const wasAlive = lived.map(
        (count, row) => +(count === steps && rows[row * ROW_FLOATS + ROW.presence] !== PRESENCE.absent),
      );
      // An absent agent stays where it was last seen, so that a reader that blends frames does not drag it away.
      for (let at: number = ROW.presence; at < rows.length; at += ROW_FLOATS) rows[at] = PRESENCE.absent;
      (await playhead.posesAt(time)).forEach((poses, index) => {
        const { look } = simulation.species[index]!;
        const { gait } = bodyOf(look);
        const colours = [rgb(look.colour), rgb(look.tintColour)] as const;
        eachRow(species[index]!, poses, (row, agent) => {
          const at = row * ROW_FLOATS;
          const continues = wasAlive[row] && !hasWrapped(simulation, rows, at, poses, agent, fps);
          copyPose(poses, agent, rows, at);
          dress(poses, agent, colours, rows, at);
          rows[at + ROW.effort] = effortOf(gait, look.size * rows[at + ROW.scale]!, poses, agent, time);
          if (poses.playing && played[index]) copyClips(poses.playing, agent, rows, at, seenClips[index]!);
          rows[at + ROW.presence] = continues ? PRESENCE.continues : PRESENCE.arrives;
        });
      });
      await copyValues(whole);
      yield whole.slice();
      await progress('steps', playhead.steps, lastStep);
    }
    species.forEach((cast, index) => (cast.figure = withOnly(seenClips[index]!, cast.figure)));
  }
  const title = simulation.document.title?.trim() || 'Flockwright';
  return { title, fps, firstFrame, frameCount: frameCountOf(timeline), species, columns, frames: frames() };
}

/** Finds the row of each living agent. Both are in order of id. */
function eachRow({ ids, firstRow }: Cast, poses: Poses, visit: (row: number, agent: number) => void): void {
  for (let agent = 0, place = 0; agent < poses.ids.length; agent++) {
    while (ids[place]! < poses.ids[agent]!) place++;
    visit(firstRow + place, agent);
  }
}

/** Whether an agent is over half a world from where its last row and its velocity would put it. */
function hasWrapped(
  { plan, settings }: Simulation,
  rows: Float32Array,
  at: number,
  { positions, velocities }: Poses,
  agent: number,
  fps: number,
): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const travel = (rows[at + ROW.velocity + axis]! + velocities[agent * 3 + axis]!) / 2 / fps;
    const surprise = positions[agent * 3 + axis]! - rows[at + ROW.position + axis]! - travel;
    if (plan.step.wraps[axis] && Math.abs(surprise) > settings.world.size[axis]! / 2) return true;
  }
  return false;
}

function copyPose(poses: Poses, agent: number, rows: Float32Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    rows[at + ROW.position + axis] = poses.positions[agent * 3 + axis]!;
    rows[at + ROW.velocity + axis] = poses.velocities[agent * 3 + axis]!;
  }
  for (let lane = 0; lane < 4; lane++) rows[at + ROW.orientation + lane] = poses.orientations[agent * 4 + lane]!;
  rows[at + ROW.phase] = poses.phases[agent]!;
  rows[at + ROW.stillness] = poses.stillness[agent]!;
}

function copyClips(playing: Playing, agent: number, rows: Float32Array, at: number, seen: Set<number>): void {
  rows[at + ROW.clip] = playing.clips[agent]!;
  rows[at + ROW.phase] = playing.phases[agent]!;
  rows[at + ROW.effort] = playing.blends[agent]!;
  rows[at + ROW.previousClip] = playing.previousClips[agent]!;
  rows[at + ROW.previousPhase] = playing.previousPhases[agent]!;
  seen.add(playing.clips[agent]!);
  if (playing.blends[agent]! < 1) seen.add(playing.previousClips[agent]!);
}

function withOnly(seen: ReadonlySet<number>, figure: Figure): Figure {
  const { played } = figure;
  const clips = played?.clips.map((clip, index) => (seen.has(index) ? clip : { ...clip, poses: [] }));
  return played && clips ? { ...figure, played: { ...played, clips } } : figure;
}

function dress(
  { tints, styles }: Poses,
  agent: number,
  [plain, tinted]: readonly [Triple, Triple],
  rows: Float32Array,
  at: number,
): void {
  const share = tints[agent]!;
  for (let lane = 0; lane < 3; lane++)
    rows[at + ROW.colour + lane] = styles?.[agent * 4 + lane] ?? plain[lane]! + (tinted[lane]! - plain[lane]!) * share;
  rows[at + ROW.tint] = share;
  rows[at + ROW.scale] = styles?.[agent * 4 + 3] ?? 1;
}
