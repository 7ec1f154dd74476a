import { BODIES, defineNode, float, input, radians, Random, sampleGround, self, STATUS } from '../../src/sdk';
import { vec3, widthOfBody, world, type Float, type Motion, type Vec3 } from '../../src/sdk';
import { bodiesOf, PERSON } from '../shared/agents/bodies';
import { withinEdges } from '../shared/agents/confine';
import { firstFacing, nextBank, nextFacing, nextPhase } from '../shared/agents/pose';
import { followTrack } from '../shared/tracks/follow';
import { countJob, tableJob, TRACK_TABLES } from '../shared/tracks/jobs';
import { misfitOf, type PlacedFile } from '../shared/tracks/misfit';
import { ghostTraits } from '../shared/tracks/traits';

/** Only those who look out for a ghost ask for its top speed. */
const FLYING_SPEED = 20;

export default defineNode({
  type: 'tracks',
  role: 'ghosts',
  title: 'Tracks',
  help: 'Plays measured tracks as ghosts, which are measured as a species is. Other agents see them only where this is wired in as a species.',
  keywords: ['ghosts', 'trajectories', 'measured', 'data', 'csv', 'replay', 'experiment', 'calibrate', 'petrack'],
  fetches: [TRACK_TABLES],
  readsGround: true,
  inputs: {
    file: input.file('tracks'),
    species: input.many('species', { isForEditor: true, help: 'The species that is to match these tracks.' }),
    position: input.vector([0, 0, 0], { unit: 'm', rate: 'constant', help: 'Where the origin of the tracks lies.' }),
    turn: input.float(0, { unit: '°', range: [-180, 180], rate: 'constant', help: 'Anticlockwise, seen from above.' }),
    smoothing: input.amount(0.2, 's', [0, 2], {
      rate: 'constant',
      help: 'Where the file has no velocity, that is the move over this much time.',
    }),
    gap: input.amount(1, 's', [0, 5], {
      rate: 'constant',
      help: 'A ghost crosses a gap in its track of up to this long, and is absent during a longer one.',
    }),
    movement: input.choice(['fly', 'walk'], { help: 'Walkers stand on the ground, unless their tracks have heights.' }),
    body: input.choice(BODIES),
    size: input.amount(1, 'm', [0.1, 5], {
      min: 0.001,
      rate: 'constant',
      help: 'The length of the body, by which groups and collisions are measured.',
    }),
    colour: input.colour('#5fdcff'),
    recording: input.text('', {
      help: 'Tracks nodes with the same name here were measured together, so they are counted together, and collide.',
    }),
  },
  outputs: { species: 'species' },
  build({ file, position, turn, smoothing, gap, movement, body, size, colour, recording }, context) {
    const { dimensions, edges, ground } = context;
    const isGrounded = movement === 'walk' || dimensions === 2;
    const period = edges === 'wrap' ? world.size.mul(vec3(1, +!(isGrounded || ground), 1)) : vec3(0);
    const yaw = radians(turn);
    const counted = context.job(countJob, { file });
    const table = context.job(tableJob, { file, period, smoothing, gap });
    context.check<PlacedFile>(
      { file, position, yaw, scale: 1, size: world.size, edges, isFlat: isGrounded },
      'file',
      misfitOf,
    );

    const turned = ({ x, y, z }: Vec3): Vec3 =>
      vec3(x.mul(yaw.cos()).add(z.mul(yaw.sin())), y, z.mul(yaw.cos()).sub(x.mul(yaw.sin())));
    const placed = (vector: Vec3): Vec3 => turn.eq(0).select(vector, turned(vector));
    const stateAt = (time: Float): Motion & { status: Float } => {
      const track = followTrack(table, time, period);
      const moved = { position: placed(track.position).add(position), velocity: placed(track.velocity) };
      const { position: at, velocity } = edges === 'wrap' ? withinEdges(moved, isGrounded, context) : moved;
      const status = track.isPresent.select(STATUS.normal, STATUS.absent);
      if (!isGrounded) return { position: at, velocity, status };
      const land = ground ? sampleGround(ground.field, at).height : float(0);
      const height = dimensions === 2 ? land : counted.row(0).y.gt(0).select(at.y, land.add(position.y));
      return { position: vec3(at.x, height, at.z), velocity: velocity.flat(), status };
    };
    const { status, ...spawn } = stateAt(float(0));
    const next = stateAt(world.time.add(world.timeStep));
    const isWalking = movement === 'walk' || body === 'walker' || body === 'sheep';
    const radius = size.mul(widthOfBody(body) / 2);
    const build = { size, radius, maxSpeed: float(isWalking ? PERSON.speed : FLYING_SPEED) };
    const ghostsOf = recording.trim() === '' ? `node ${context.key}` : `recording ${recording.trim()}`;
    context.addSpecies({
      ghostsOf,
      spawn,
      initial: { ...firstFacing(), phase: Random.byAgent(context.key).fork(0).uniform(), status },
      next: {
        ...next,
        ...nextFacing(next.velocity),
        bank: isWalking ? float(0) : nextBank(next.velocity.sub(self.velocity)),
        phase: nextPhase(next.velocity, body, isWalking),
      },
      isMortal: true,
      count: counted.row(0).x,
      countedBy: counted,
      footing: isGrounded ? 'ground' : undefined,
      look: { body, colour, tintColour: colour, size, grounded: isGrounded, overTerrain: !!ground, ghostsOf },
      bodies: bodiesOf({ ...build, individuals: undefined, isInCrowd: false }, context),
      traits: ghostTraits(build, isGrounded, context.key),
    });
    return { species: context.key };
  },
});
