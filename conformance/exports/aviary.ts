import type { Timeline } from '../../src/bake/timeline';
import type { GraphDocument } from '../../src/document/types';

/** It would end a string, a line or a cell in any of the formats, and is a formula. */
export const AWKWARD_NAME = `=1+1,"''' \\ @é鳥 "); import os #`;

/** Its frames fall between steps, and do not start at 0. */
export const AVIARY_TIMELINE: Timeline = { preRoll: 0.5, fps: 30, firstFrame: 10, lastFrame: 55 };

/** The middle of the hill's level top, which is off both axes. */
export const HILLTOP = [6, 2, -6] as const;

/** Birds that wrap, and others that are born, change colour and die, over a wooded hill. */
export const AVIARY: GraphDocument = {
  flockwright: 1,
  title: AWKWARD_NAME,
  world: { size: [24, 16, 24], edges: 'wrap' },
  nodes: {
    hill: { type: 'plateau', inputs: { outline: [[3, -9], [9, -9], [9, -3], [3, -3]], height: 2, falloff: 4 } }, // prettier-ignore
    wood: { type: 'forest', inputs: { outline: [[4, -8], [8, -8], [8, -4], [4, -4]], spacing: 1.5, treeHeight: 2, falloff: 0 } }, // prettier-ignore
    land: { type: 'terrain', inputs: { features: { from: ['hill', 'wood'] }, resolution: 33 } },
    align: { type: 'alignment', inputs: { weight: 1 } },
    swirl: { type: 'vortex', inputs: { weight: 1 } },
    level: { type: 'hold-altitude', inputs: { altitude: 10, weight: 2 } },
    start: { type: 'spawn-box', inputs: { centre: [0, 10, 0], size: [22, 3, 22] } },
    birds: {
      type: 'species',
      inputs: { count: 40, minSpeed: 6, spawn: { from: 'start' }, steering: { from: ['align', 'swirl', 'level'] } },
    },
    nest: { type: 'emitter', inputs: { rate: 12, lifetime: 0.7 } },
    age: { type: 'age' },
    [AWKWARD_NAME]: {
      type: 'species',
      inputs: { count: 12, minSpeed: 6, spawn: { from: 'start' }, life: { from: 'nest' }, tint: { from: 'age' } },
    },
  },
};
