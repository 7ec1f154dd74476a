import type { Timeline } from '../../src/bake/timeline';
import type { GraphDocument } from '../../src/document/types';

/** It would end a string, a line or a cell in any of the formats, and is a formula. */
export const AWKWARD_NAME = `=1+1,"''' \\ @é鳥 "); import os #`;

/** Its frames fall between steps, and do not start at 0. */
export const AVIARY_TIMELINE: Timeline = { preRoll: 0.5, fps: 30, firstFrame: 10, lastFrame: 55 };

/** Birds that wrap, and others that are born, change colour and die, over a hill. */
export const AVIARY: GraphDocument = {
  flockwright: 1,
  title: AWKWARD_NAME,
  world: { size: [24, 16, 24], edges: 'wrap' },
  nodes: {
    hill: { type: 'mountain', inputs: { radius: 8, height: 2 } },
    land: { type: 'terrain', inputs: { features: { from: 'hill' }, resolution: 33 } },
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
