import { bool, float, rgb, self, vec3, widthOfBody } from '../../../src/sdk';
import type {
  BuildContext,
  Bool,
  Float,
  Individuals,
  JobDefinition,
  Literal,
  Look,
  Spawn,
  Vec3,
} from '../../../src/sdk';
import { ownValues } from './roster';

/** What a Species says of all its agents. */
interface Usual {
  readonly body: Look['body'];
  readonly size: Float;
  readonly radius: Float;
  readonly maxSpeed: Float;
  readonly colour: Literal<string>;
  readonly tintColour: Literal<string>;
  readonly tint: Float | undefined;
  readonly individuals: Individuals | undefined;
}

/** What that comes to for one of them. */
interface Person {
  readonly traits: Record<'size' | 'radius' | 'maxSpeed' | 'vigour' | 'ownSpeed', Float> & {
    ownGoal: Vec3;
    hasOwnGoal: Bool;
  };
  readonly tint?: Float;
  readonly style?: { readonly colour: Vec3; readonly scale: Float };
  readonly start: (usual: Spawn) => Spawn;
}

const coloursJob: JobDefinition<{ colours: readonly string[] }, { table: Float32Array }> = {
  name: 'colours',
  run: ({ colours }) => ({ table: Float32Array.from(colours.flatMap((colour) => [...rgb(colour), 0])) }),
};

export function radiusOf({ radius, size, body }: Usual): Float {
  return radius.gt(0).select(radius, size.mul(widthOfBody(body) / 2));
}

export function personOf(usual: Usual, context: BuildContext): Person {
  const { size, maxSpeed, tint, individuals } = usual;
  const radius = radiusOf(usual);
  if (!individuals) {
    const nothingOwn = { vigour: float(1), ownSpeed: float(-1), ownGoal: vec3(0), hasOwnGoal: bool(false) };
    return { traits: { size, radius, maxSpeed, ...nothingOwn }, tint, start: (spawn) => spawn };
  }
  const { stature, vigour, hue, hueShare } = individuals;
  const own = ownValues(individuals.roster);
  const scale = own.size.isGiven.select(own.size.value.div(size), stature);
  const colours = context.job(coloursJob, { colours: [usual.colour, usual.tintColour] });
  const shade = tint ? colours.row(0).xyz.mix(colours.row(1).xyz, tint.saturate()) : colours.row(0).xyz;
  return {
    traits: {
      size: size.mul(scale),
      radius: radius.mul(scale),
      maxSpeed: own.maxSpeed.or(maxSpeed.mul(own.speed.isGiven.select(1, vigour.min(1)))),
      vigour,
      ownSpeed: own.speed.or(float(-1)),
      ownGoal: own.goal.value,
      hasOwnGoal: own.goal.isGiven,
    },
    style: { colour: own.colour.or(shade.mix(hue, hueShare)).saturate(), scale },
    start: ({ position, velocity }) => ({
      position: own.start.or(position),
      velocity: own.velocity.or(velocity).mul(self.freedom),
    }),
  };
}
