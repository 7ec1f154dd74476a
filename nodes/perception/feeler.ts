import { defineNode, input, procedure, radians, self, vec3, type Float, type Vec3 } from '../../src/sdk';
import { rightOf } from '../shared/agents/pose';
import { heed } from '../shared/solids/heeded-solids';
import { meshesAmong } from '../shared/solids/meshes';
import { castAtGround, castAtSolids, castAtWall, rayReach } from '../shared/solids/rays';
import { indexForSensing, SENSE_INPUTS, wallsAround } from '../shared/solids/sensed-solids';

const { obstacles: OBSTACLES, ...OTHER_INPUTS } = SENSE_INPUTS;

export default defineNode({
  type: 'feeler',
  title: 'Feeler',
  help: 'A ray from the agent, and the first obstacle or ground that it meets. If it meets none, distance is its length and normal is zero.',
  formula: 'point = p + distance × direction',
  keywords: ['sense', 'ray', 'raycast', 'whisker', 'antenna', 'probe', 'lidar', 'range finder', 'wall'],
  readsGround: true,
  inputs: {
    obstacles: OBSTACLES,
    length: input.amount(10, 'm', [0, 40], { rate: 'agent' }),
    turn: input.float(0, { unit: '°', range: [-180, 180], rate: 'agent', help: 'To the right of straight ahead.' }),
    pitch: input.float(0, {
      unit: '°',
      range: [-90, 90],
      rate: 'agent',
      help: 'Upwards. On the ground and in 2D it is level.',
    }),
    ahead: input.optional('vec3', {
      rate: 'agent',
      help: "What counts as straight ahead. Unwired, the agent's heading.",
    }),
    ground: input.bool(true, {
      rate: 'constant',
      whenIdle: 'There is ground only over a Terrain, or in a world whose edges bounce.',
      help: 'Whether a flier or a swimmer feels the ground.',
    }),
    ...OTHER_INPUTS,
  },
  outputs: { distance: 'float', hit: 'bool', normal: 'vec3', point: 'vec3', direction: 'vec3' },
  build(inputs, context) {
    const { obstacles, from = self.position, ahead = self.heading, edges } = inputs;
    const hasWalls = context.edges === 'bounce';
    const feelsGround = inputs.ground.and(self.freedom.y.gt(0));
    if (obstacles.length === 0) {
      const feelsAny = [...(hasWalls ? [edges] : []), ...(hasWalls || context.ground ? [feelsGround] : [])];
      const when = feelsAny.length > 0 ? feelsAny.reduce((a, b) => a.or(b)).not() : undefined;
      context.warn('There is nothing to feel. Wire an obstacle in here.', { input: 'obstacles', fix: 'wire', when });
    }
    heed(obstacles, inputs.solid, context);
    const length = inputs.length.max(0);
    const direction = turned(ahead.mul(self.freedom), radians(inputs.turn), radians(inputs.pitch).mul(self.freedom.y));
    const eachSensed = indexForSensing(obstacles, rayReach(), context);
    const met = meshesAmong(obstacles)?.cast(from, direction, length) ?? { distance: length, normal: vec3(0) };
    const { distance, normal } = procedure((block) => {
      const ray = { from, direction, length: block.variable(met.distance), normal: block.variable(met.normal) };
      for (const [index, wall] of (hasWalls ? wallsAround(from, context) : []).entries()) {
        castAtWall(block, ray, wall, index === 0 && !context.ground ? edges.or(feelsGround) : edges);
      }
      if (obstacles.length > 0) castAtSolids(block, ray, length, eachSensed);
      const { ground } = context;
      if (ground) block.when(feelsGround, (aloft) => castAtGround(aloft, ray, ground));
      return { distance: block.get(ray.length), normal: block.get(ray.normal) };
    });
    return { distance, hit: normal.length().gt(0), normal, point: from.add(direction.mul(distance)), direction };
  },
});

/** With nothing ahead, or straight up or down, the way that the body faces says which side is right. */
function turned(ahead: Vec3, turn: Float, pitch: Float): Vec3 {
  const forward = ahead.length().gt(0).select(ahead.unit(), self.facing);
  const right = rightOf(forward.flat().length().gt(0).select(forward.flat().unit(), self.facing));
  const level = forward.mul(turn.cos()).add(right.mul(turn.sin()));
  return level.mul(pitch.cos()).add(right.cross(forward).mul(pitch.sin()));
}
