import { defineNode, float, input, vec3 } from '../../src/sdk';
import { overGround } from '../shared/crowds/drift';
import { keepingHeadway } from '../shared/crowds/headway';
import { MOVED_SOLIDS } from '../shared/crowds/moved-solids';
import { avoidCollisions, ORCA_INPUTS, swayed } from '../shared/crowds/orca';
import { personScale } from '../shared/crowds/people';
import { Planar } from '../shared/crowds/planar';
import { journeyOf, walkingTo, WALKING_INPUTS } from '../shared/crowds/walking';

/** ORCA is only the last guard here, so it looks only this many seconds ahead for others. */
const HORIZON = 0.1;
/** In seconds: how far ahead it sees walls, and backs away from those that move. */
const WALL_HORIZON = 0.5;
/** In metres, for a person. */
const RANGE = 3;
const NEAREST = 10;

const { obstacles, species, sway, patience, solid } = ORCA_INPUTS;

export default defineNode({
  type: 'pedestrian',
  role: 'navigator',
  title: 'Pedestrian',
  help: 'Walks to a goal as people do: it keeps a gap in time to the one ahead, slows in a crush, and steps aside. Its defaults give the flows and speeds that were measured in real doors and corridors. Make its force the Species\' only steering. It reports "arrived".',
  formula: '|v| = min(speed, gap to the one ahead / timeGap)',
  keywords: ['crowd', 'people', 'walk', 'evacuation', 'door flow', 'queue', 'collision-free speed model', 'realistic'],
  hostValues: [MOVED_SOLIDS],
  inputs: {
    ...WALKING_INPUTS,
    obstacles,
    species,
    timeGap: input.amount(0.68, 's', [0.3, 2.5], {
      rate: 'agent',
      help: 'How long after the one ahead it reaches the same place. Shorter is more pushy, and lets more through a door.',
    }),
    sway,
    patience: { ...patience, default: 0.6 },
    solid,
  },
  outputs: { force: 'vec3', velocity: 'vec3', arrived: 'bool', jammed: 'bool' },
  build(inputs, context) {
    context.impose({
      ifFlying: 'A Pedestrian steers these agents, but they fly. Choose the People preset, or set this to walk.',
    });
    const journey = journeyOf(inputs, context);
    const alone = swayed(overGround(Planar.of(walkingTo(journey))), inputs, context);
    const gait = keepingHeadway(alone, journey, inputs.timeGap, context);
    const guard = {
      ...inputs,
      horizon: float(HORIZON),
      obstacleHorizon: float(WALL_HORIZON),
      range: personScale.mul(RANGE),
      nearest: float(NEAREST),
    };
    const safe = avoidCollisions(gait, vec3(0), guard, context);
    return { ...safe, arrived: journey.arrived };
  },
});
