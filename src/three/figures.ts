// A species' own model and a built-in body, in one form: frames of vertices, and which of them each agent shows.
import { effortOf, figureOf } from '../bake/figure';
import type { Look } from '../ir/scene';
import type { AgentModel } from '../runtime/model';
import type { Poses } from '../simulation/poses';
import { BODY_SHAPES } from '../viewport/shapes/bodies';

export interface Figure extends Omit<AgentModel, 'clips'> {
  readonly frames: readonly Float32Array[];
  /** Two frames, which need not be whole, and the share of the first. */
  framesOf(poses: Poses, agent: number, time: number): [number, number, number];
}

export function ownFigure({ clips, ...model }: AgentModel): Figure {
  let count = 0;
  const ends = clips.map(({ frames }) => (count += frames.length));
  const frameAt = (clip: number, phase: number): number =>
    ends[clip]! - 1 - (clips[clip]!.frames.length - 1) * (1 - phase);
  return {
    ...model,
    frames: count > 0 ? clips.flatMap(({ frames }) => frames) : [model.positions],
    framesOf: ({ playing }, agent) =>
      playing && count > 0
        ? [
            frameAt(playing.clips[agent]!, playing.phases[agent]!),
            frameAt(playing.previousClips[agent]!, playing.previousPhases[agent]!),
            playing.blends[agent]!,
          ]
        : [0, 0, 1],
  };
}

export function builtInFigure(look: Look): Figure {
  const { triangles, rest, beat, perched, paint } = figureOf(look);
  const { gait } = BODY_SHAPES[look.body];
  const cycle = beat.length > 0 ? [...beat, beat[0]!] : [rest];
  return {
    indices: triangles,
    positions: rest,
    uvs: new Float32Array((rest.length / 3) * 2),
    colours: paint,
    parts: [
      {
        first: 0,
        count: triangles.length,
        isFlat: true,
        alphaCutoff: 0,
        wraps: ['repeat', 'repeat'],
        isPixelated: false,
      },
    ],
    frames: [rest, perched ?? rest, ...cycle],
    framesOf: (poses, agent, time) => [
      2 + poses.phases[agent]! * beat.length,
      poses.stillness[agent]!,
      effortOf(gait, look.size, poses, agent, time),
    ],
  };
}
