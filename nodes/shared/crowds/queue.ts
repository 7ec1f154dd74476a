import { float, self, world, type Bool, type Float } from '../../../src/sdk';
import { approachTo, type Intent } from './approach';
import { placeBy, type Passage } from './passage';
import { halfBreadth, personScale, ROOM, type Other } from './people';
import { Planar } from './planar';

// Those who make for the same narrow passage take it in the order of their distance from it, as the teeth of a zip do.
// Each keeps a gap in time to the one before, on whichever side that one walks. The gap is shared among as many files as
// the passage has room for, so the flow follows the width, wherever in the door their goals or routes lie.

/** In metres: the width that nobody uses, and the width that each file then needs. Fitted to the doors of docs/models.md. */
const UNUSED = 0.41;
const FILE = 0.41;
/** In metres: the width that a file takes in a wide door, where files do not interleave so closely. */
const WIDE_FILE = 0.58;
/** However narrow the passage, the gap in time is at most that of so many files. */
const FEWEST_FILES = 0.6;
/** In metres: nobody queues for a passage that is wider than this. */
const WIDEST = 1.65;
/** It aims so many metres inside, and for its own side, up to this share of the free width. */
const INSIDE = 0.4;
const OWN_SIDE = 0.7;
/** Two would wedge in the door, so it backs away from one whose turn comes first: to this many metres, in so many seconds. */
const STANDOFF = 0.1;
const BACKING = 0.2;
/** As a share of its preferred speed: it edges on past one who stands before a door and does not go in. */
const EDGING = 0.08;
/** After so many seconds inside, and over as many more, a passage stops being a door and becomes a corridor. */
const SETTLING = 4;
/** Outside, those seconds are forgotten this many times as fast. */
const FORGETTING = 4;
/** In metres: along a corridor that is narrower than this, people walk in single file. */
const ABREAST = 0.95;
/** Beyond a passage, its file fans out by this much a metre. */
const FANNING = 0.15;
/** One who faces the way through at under this cosine is coming out. */
const COMING_OUT = -0.5;

/** What a walker remembers of a queue. */
export interface Queued {
  /** The unit vector through the passage, or zero if it does not queue. */
  readonly through: Planar;
  readonly secondsInside: Float;
}

export interface Queue extends Queued {
  /** The velocity that it would take if it were alone. */
  readonly alone: Planar;
  /** 1 in the queue for a door, and 0 elsewhere. */
  readonly closeness: Float;
  readonly isNarrow: Bool;
  /** The fastest that keeps its place after a neighbour, and the velocity that makes room for that one. */
  after(other: Other): { readonly speed: Float; readonly backing: Planar };
}

export function queueAt(passage: Passage, intent: Intent, preferred: Float, timeGap: Float, before: Queued): Queue {
  const { middle, across, width } = passage;
  const { through, isBound, isInside, isEntering, mayStraighten } = approachTo(passage, intent, before);
  const own = placeBy(passage, through, Planar.zero);
  const metres = width.div(personScale);
  const isNarrow = metres.lt(WIDEST);
  const queues = isBound.and(isNarrow);
  const settled = before.secondsInside.div(SETTLING).sub(1).saturate();
  const unsettled = float(1).sub(settled);

  const free = width.mul(0.5).sub(halfBreadth).max(0).mul(OWN_SIDE);
  const side = middle.dot(across).neg().clamp(free.neg(), free);
  const entry = middle.add(across.mul(side)).add(through.mul(personScale.mul(INSIDE)));
  const isAiming = queues.and(
    isInside
      .not()
      .or(isEntering)
      .or(mayStraighten.and(settled.eq(0))),
  );
  // A planner that loses sight of its route at a jamb would stop it there.
  const pace = isEntering.and(self.hasArrived.not()).select(preferred, intent.alone.length());

  const isSingle = metres.lt(ABREAST);
  const inFile = isSingle.select(settled, 0);
  const files = metres.sub(UNUSED).div(FILE).min(metres.div(WIDE_FILE)).max(FEWEST_FILES);
  const headway = timeGap.div(files).mix(timeGap, inFile).max(world.timeStep);
  const slowest = preferred.mul(isSingle.select(unsettled.mul(EDGING), settled.max(EDGING)));
  const passed = world.timeStep.mul(isInside.and(queues).select(1, -FORGETTING));
  return {
    through: through.mul(queues.toFloat()),
    secondsInside: before.secondsInside.add(passed).clamp(0, 2 * SETTLING),
    alone: Planar.select(isAiming, entry.unit().mul(pace), intent.alone),
    closeness: queues.select(unsettled, 0),
    isNarrow,
    after({ offset, facing, gap, isIdle }) {
      const { along, beside, progress } = placeBy(passage, through, offset);
      const lead = progress.sub(own.progress);
      const isOnTheWay = along.lt(0).or(beside.lt(width.mul(0.5).add(along.mul(FANNING))));
      const goesThrough = facing.dot(through).gt(COMING_OUT).and(isIdle.not());
      const isBefore = queues.and(lead.gt(0)).and(isOnTheWay).and(goesThrough);
      const speed = lead.sub(personScale.mul(ROOM).mul(inFile)).div(headway).max(slowest);
      const tooNear = isBefore.and(isInside.not()).select(personScale.mul(STANDOFF).sub(gap).max(0), 0);
      return { speed: isBefore.select(speed, preferred), backing: offset.unit().mul(tooNear.div(-BACKING)) };
    },
  };
}
