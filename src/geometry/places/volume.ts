import { seededRandom } from '../random';
import type { Bodies, Crossing } from './bodies';
import { weightedChoice, type Sampler } from './even-points';

type Stretch = readonly [top: number, bottom: number];

/** An upright line that was drawn through a face. One with more crossings is drawn more often, and so weighs less. */
interface Line {
  readonly x: number;
  readonly z: number;
  readonly stretches: readonly Stretch[];
  readonly length: number;
  readonly weight: number;
}

const TRIAL_LINES = 2000;

/** Overlapping parts count once. Where faces disagree on what is outside, every second stretch is inside. */
function stretchesOf(crossings: readonly Crossing[], floor: number): Stretch[] {
  // A shell that is open below is filled to the lowest point of all.
  if (crossings.length === 1) return [[crossings[0]!.y, floor]];
  const alternates = crossings.length % 2 === 0 && crossings.reduce((sum, { enters }) => sum + enters, 0) !== 0;
  let depth = 0;
  return crossings.slice(0, -1).flatMap(({ y, enters }, index): Stretch[] => {
    depth += enters;
    return (alternates ? index % 2 === 0 : depth !== 0) ? [[y, crossings[index + 1]!.y]] : [];
  });
}

/** With `isFlat`, its points cover what the bodies cover on the map, each at the bottom of them. */
export function volumeSampler(bodies: Bodies, isFlat: boolean): Sampler {
  const shadows = new Float64Array(bodies.count).map((_, triangle) => Math.abs(bodies.areaVector(triangle)[1]));
  const chooseTriangle = weightedChoice(shadows);
  const floor = bodies.tree.low[1];
  const drawLine = (random: () => number): Line | undefined => {
    const triangle = chooseTriangle(random);
    if (triangle < 0) return undefined;
    const [x, , z] = bodies.pointOn(triangle, random);
    const crossings = bodies.crossings(x, z);
    const stretches = stretchesOf(crossings, floor);
    const length = stretches.reduce((sum, [top, bottom]) => sum + top - bottom, 0);
    if (length <= bodies.size * 1e-6) return undefined;
    return { x, z, stretches, length, weight: (isFlat ? 1 : length) / crossings.length };
  };
  const trial = seededRandom(1);
  const heaviest = Math.max(...Array.from({ length: TRIAL_LINES }, () => drawLine(trial)?.weight ?? 0));

  return (random) => {
    const line = drawLine(random);
    if (!line || line.weight < random() * heaviest) return undefined;
    if (isFlat) return { point: [line.x, floor, line.z] };
    let left = random() * line.length;
    const [, bottom] = line.stretches.find(([top, end]) => (left -= top - end) <= 0) ?? line.stretches.at(-1)!;
    return { point: [line.x, bottom - left, line.z] };
  };
}
