import type { Triple, World } from '../../document/types';
import { shortWay } from '../../geometry/wrap';
import { livingIn, type Sample } from '../../simulation/measures';
import { BoxTree } from '../../simulation/measures/box-tree';
import { centreAlong, meanSpeed, milling, polarisation } from '../../simulation/measures/order';
import { finish } from '../../simulation/work';
import { readLanes, type Crowd } from './read-lanes';
import type { LookName, Trait } from './looks';

/** Fewer agents than this have no look. */
const FEWEST = 3;
/** Agents are in one group within so many body lengths, or so many spacings if that is more. */
const LINK = { lengths: 4, spacings: 3 };
/**
 * Agents that ignore each other and fill the world are all within a few spacings too. So a link is at most this many
 * times the side of an agent's share of the world, which is too short to join agents that are scattered at random.
 */
const LONGEST_LINK = { level: 1, aloft: 0.8 };
/** An open world's size only frames the view, so a flock may well be wider. */
const OPEN_ROOM = 1.5;

/** An agent with fewer others than this around it is not in a school. */
const COMPANY = 4;
const MOST_ASKED = 256;

type Traits = Partial<Record<Trait, number>>;
type Flock = Crowd & { readonly isLevel: boolean };

/** Lanes are read across all species. Other looks are read in each, and a species counts by its number of agents. */
export function readLook(look: LookName, sample: Sample, world: World): Traits {
  const crowds = sample.tables
    .map((table, index): Flock => {
      const { size, grounded } = sample.species[index]!.look;
      return { ...livingIn(table, sample.flat), size, isLevel: sample.flat || grounded };
    })
    .filter(({ positions }, index) => positions.length >= 3 * FEWEST && !sample.species[index]!.look.ghostsOf);
  const total = crowds.reduce((sum, { positions }) => sum + positions.length, 0);
  const traits: Traits = look === 'lanes' && total > 0 ? readLanes(crowds, sample.period) : {};
  for (const crowd of crowds) {
    for (const [trait, value] of Object.entries(traitsOf(crowd, sample, world)) as [Trait, number][])
      traits[trait] = (traits[trait] ?? 0) + (value * crowd.positions.length) / total;
  }
  return traits;
}

function traitsOf(crowd: Flock, { period }: Sample, world: World): Traits {
  const { positions, size, isLevel } = crowd;
  const count = positions.length / 3;
  const tree = finish(BoxTree.of(positions, period));
  const nearest = finish(tree.meanNearest());
  const axes = isLevel ? [0, 2] : [0, 1, 2];
  const slack = world.edges === 'open' ? OPEN_ROOM : 1;
  const room = axes.reduce((product, axis) => product * world.size[axis]! * slack, 1);
  const longest = LONGEST_LINK[isLevel ? 'level' : 'aloft'] * (room / count) ** (1 / axes.length);
  const groups = finish(tree.groupSizes(Math.max(LINK.lengths * size, Math.min(LINK.spacings * nearest, longest))));
  let squares = 0;
  let filledSquares = 0;
  for (const axis of axes) {
    const centre = centreAlong(positions, axis, period[axis]!);
    for (let at = axis; at < positions.length; at += 3)
      squares += shortWay(positions[at]! - centre, period[axis]!) ** 2;
    filledSquares += (count * world.size[axis]! ** 2) / 12;
  }
  return {
    polarisation: polarisation(crowd),
    localOrder: localOrder(crowd, period),
    milling: milling(crowd, period),
    spacing: nearest / size,
    together: groups.reduce((most, each) => Math.max(most, each), 0) / count,
    extent: Math.sqrt(squares / filledSquares) / slack,
    pace: meanSpeed(crowd) / size,
  };
}

/** The mean polarisation of an agent and those around it, which is 0 for one with little company. */
function localOrder({ positions, velocities, size }: Crowd, period: Triple): number {
  const count = positions.length / 3;
  const asked = Math.min(count, MOST_ASKED);
  let sum = 0;
  for (let turn = 0; turn < asked; turn++) {
    const own = 3 * Math.floor((turn * count) / asked);
    const around: number[] = [];
    for (let at = 0; at < positions.length; at += 3) {
      let square = 0;
      for (let axis = 0; axis < 3; axis++)
        square += shortWay(positions[at + axis]! - positions[own + axis]!, period[axis]!) ** 2;
      if (square < (LINK.lengths * size) ** 2) around.push(velocities[at]!, velocities[at + 1]!, velocities[at + 2]!);
    }
    if (around.length / 3 > Math.min(COMPANY, count / 2))
      sum += polarisation({ velocities: Float32Array.from(around) });
  }
  return sum / asked;
}
