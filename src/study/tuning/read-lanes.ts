import type { Triple } from '../../document/types';
import { shortWay } from '../../geometry/wrap';
import { BoxTree } from '../../simulation/measures/box-tree';
import { finish } from '../../simulation/work';

export interface Crowd {
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
  /** The length of a body. */
  readonly size: number;
}

/** An agent is in a stream while it heads within 30° of the streams' axis. */
const IN_STREAM = Math.cos(Math.PI / 6);
/** An agent's file reaches so many spacings to each side, and so many ahead and behind. */
const FILE = { across: 0.6, along: 12 };
const PASSING_SPACINGS = 8;
const MOST_ASKED = 256;

/** `laneOrder` is 0 where an agent's file is as mixed as the whole crowd, and 1 where all of it goes the agent's way. */
export function readLanes(
  crowds: readonly Crowd[],
  period: Triple,
): Record<'laneOrder' | 'counterflow' | 'passing', number> {
  const positions = Float32Array.from(crowds.flatMap((crowd) => [...crowd.positions]));
  const velocities = crowds.flatMap((crowd) => [...crowd.velocities]);
  const count = positions.length / 3;
  const spacing = finish(finish(BoxTree.of(positions, period)).meanNearest());
  const [x, z] = axisOf(velocities);
  const headings = Array.from({ length: count }, (_, agent) => {
    const [vx, vy, vz] = velocities.slice(3 * agent, 3 * agent + 3) as [number, number, number];
    return (vx * x + vz * z) / (Math.hypot(vx, vy, vz) || 1);
  });
  const shareOf = (test: (heading: number) => boolean): number => headings.filter(test).length / count;
  const asked = Math.min(count, MOST_ASKED);
  let inFile = 0;
  let oncoming = 0;
  let passing = 0;
  for (let turn = 0; turn < asked; turn++) {
    const agent = Math.floor((turn * count) / asked);
    const offset = (other: number, axis: 0 | 1 | 2): number =>
      shortWay(positions[3 * other + axis]! - positions[3 * agent + axis]!, period[axis]) / spacing;
    let isPassing = false;
    for (let other = 0; other < count; other++) {
      const along = Math.abs(offset(other, 0) * x + offset(other, 2) * z);
      if (other === agent || along > FILE.along) continue;
      const across = Math.hypot(offset(other, 0) * z - offset(other, 2) * x, offset(other, 1));
      const isOncoming = headings[agent]! * headings[other]! < 0;
      isPassing ||= isOncoming && Math.hypot(along, across) < PASSING_SPACINGS;
      if (across > FILE.across) continue;
      inFile++;
      if (isOncoming) oncoming++;
    }
    if (isPassing) passing++;
  }
  const byChance = 2 * shareOf((heading) => heading > 0) * shareOf((heading) => heading < 0);
  return {
    laneOrder: inFile > 0 && byChance > 0 ? 1 - oncoming / inFile / byChance : 0,
    counterflow: Math.min(...[1, -1].map((way) => shareOf((heading) => way * heading > IN_STREAM))),
    passing: passing / asked,
  };
}

/** The line on the map along which most move, either way. Doubling the angles makes opposite headings add up. */
function axisOf(velocities: readonly number[]): [x: number, z: number] {
  let cosine = 0;
  let sine = 0;
  for (let at = 0; at < velocities.length; at += 3) {
    const [x, z] = [velocities[at]!, velocities[at + 2]!];
    const square = x * x + z * z || 1;
    cosine += (x * x - z * z) / square;
    sine += (2 * x * z) / square;
  }
  const angle = Math.atan2(sine, cosine) / 2;
  return [Math.cos(angle), Math.sin(angle)];
}
