import { bool, float, self, world, type Block, type Bool, type Float } from '../../../src/sdk';
import { approachTo, type Intent } from './approach';
import { placeBy, type Passage } from './passage';
import { halfBreadth, personScale, ROOM, type Other } from './people';
import { Planar } from './planar';
import type { Queued } from './queued';

// Those who make for the same narrow passage take it in the order of their distance from it, as the teeth of a zip do.
// Each keeps a gap in time to the one before, on whichever side that one walks. The gap is shared among as many files as
// the passage has room for, so the flow follows the width, wherever in the door their goals or routes lie.

/** In metres: the width that nobody uses, and the width that each file then needs. Fitted to the doors of docs/models.md. */
const UNUSED = 0.5;
const FILE = 0.34;
/** In metres: the width that a file takes in a wide door, where files do not interleave so closely. */
const WIDE_FILE = 0.58;
/** However narrow the passage, the gap in time is at most that of so many files. */
const FEWEST_FILES = 0.62;
/** In metres: nobody queues for a passage that is wider than this. */
const WIDEST = 1.65;
/** It aims so many metres inside, and for its own side, up to this share of the free width. */
const INSIDE = 0.4;
const OWN_SIDE = 0.7;
/** A planner's own line is good enough for one who has nobody within so many metres. */
const COMPANY = 1.2;
/** Where gaps adjoin it may waver between two. It stops aiming if it has not left a spot of this radius in so many free seconds. */
const SPOT = 0.7;
const IN_VAIN = 2;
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

export interface Queue {
  /** The velocity that it would take if it were alone. */
  readonly alone: Planar;
  /** 1 in the queue for a door, and 0 elsewhere. */
  readonly closeness: Float;
  readonly isNarrow: Bool;
  /** For the body of a loop over the neighbours. */
  hear(visit: Block, other: Other): void;
  /** For after that loop: the fastest that keeps its place, and the velocity that makes room for those before it. */
  heard(): { readonly fastest: Float; readonly backing: Planar; readonly next: Queued };
}

interface Walker extends Intent {
  readonly preferred: Float;
  readonly timeGap: Float;
}

export function queueAt(block: Block, passage: Passage, walker: Walker, before: Queued): Queue {
  const { preferred, timeGap } = walker;
  const { middle, across, width } = passage;
  const { through, isBound, isInside, isEntering, mayStraighten } = approachTo(passage, walker, before);
  const own = placeBy(passage, through, Planar.zero);
  const metres = width.div(personScale);
  const isNarrow = metres.lt(WIDEST);
  const queues = isBound.and(isNarrow);
  const settled = before.secondsInside.div(SETTLING).sub(1).saturate();
  const unsettled = float(1).sub(settled);

  const free = width.mul(0.5).sub(halfBreadth).max(0).mul(OWN_SIDE);
  const side = middle.dot(across).neg().clamp(free.neg(), free);
  const entry = middle.add(across.mul(side)).add(through.mul(personScale.mul(INSIDE)));
  const mayAim = before.secondsInVain.lt(IN_VAIN).and(before.hasCompany.or(walker.turnings.isLed.not()));
  const isAiming = queues.and(mayAim).and(
    isInside
      .not()
      .or(isEntering)
      .or(mayStraighten.and(settled.eq(0))),
  );
  // A planner that loses sight of its route at a jamb would stop it there.
  const pace = isEntering.select(preferred, walker.alone.length());

  const isSingle = metres.lt(ABREAST);
  const inFile = isSingle.select(settled, 0);
  const files = metres.sub(UNUSED).div(FILE).min(metres.div(WIDE_FILE)).max(FEWEST_FILES);
  const headway = timeGap.div(files).mix(timeGap, inFile).max(world.timeStep);
  const slowest = preferred.mul(isSingle.select(unsettled.mul(EDGING), settled.max(EDGING)));
  const fastest = block.variable(preferred);
  const backing = Planar.variable(block, Planar.zero);
  const hasCompany = block.variable(bool(false));

  const hear: Queue['hear'] = (visit, { offset, facing, gap, isIdle }) => {
    const { along, beside, progress } = placeBy(passage, through, offset);
    const lead = progress.sub(own.progress);
    const isOnTheWay = along.lt(0).or(beside.lt(width.mul(0.5).add(along.mul(FANNING))));
    const goesThrough = facing.dot(through).gt(COMING_OUT).and(isIdle.not());
    const isBefore = lead.gt(0).and(isOnTheWay).and(goesThrough);
    const speed = lead.sub(personScale.mul(ROOM).mul(inFile)).div(headway).max(slowest);
    const tooNear = isBefore.and(isInside.not()).select(personScale.mul(STANDOFF).sub(gap).max(0), 0);
    visit.set(fastest, isBefore.select(speed, preferred).min(visit.get(fastest)));
    backing.set(visit, backing.get(visit).add(offset.unit().mul(tooNear.div(-BACKING))));
    visit.set(hasCompany, visit.get(hasCompany).or(gap.lt(personScale.mul(COMPANY)).and(isIdle.not())));
  };
  const heard: Queue['heard'] = () => {
    const passed = world.timeStep.mul(isInside.and(queues).select(1, -FORGETTING));
    const hasMoved = Planar.of(self.position).sub(before.spot).length().gt(personScale.mul(SPOT));
    const isFree = isAiming.and(block.get(fastest).gt(preferred.mul(0.5)));
    const next = {
      through: through.mul(queues.toFloat()),
      secondsInside: before.secondsInside.add(passed).clamp(0, 2 * SETTLING),
      hasCompany: block.get(hasCompany),
      spot: Planar.select(hasMoved, Planar.of(self.position), before.spot),
      secondsInVain: hasMoved.select(0, before.secondsInVain.add(isFree.select(world.timeStep, 0))),
    };
    return { fastest: block.get(fastest), backing: backing.get(block), next };
  };
  return {
    alone: Planar.select(isAiming, entry.unit().mul(pace), walker.alone),
    closeness: queues.select(unsettled, 0),
    isNarrow,
    hear: (visit, other) => visit.when(queues, (queuing) => hear(queuing, other)),
    heard,
  };
}
