import type { Bool, Float } from '../../../src/sdk';
import type { Turnings } from '../routes/turnings';
import { placeBy, type Passage } from './passage';
import { halfBreadth, personScale } from './people';
import { Planar } from './planar';
import type { Queued } from './queued';

// Whether a walker means to go through a passage, or only passes by it.

/** A way leads through a passage at more than this cosine, and is barred by the wall beside it at more than the second. */
const THROUGH = 0.05;
const AT_WALL = 0.5;
/** In metres: how far that wall, or the end of a stretch of route, may be out of line with the passage. */
const OUT_OF_LINE = 0.3;
/** A route that turns within so many metres of a passage leads into it, unless it runs away at this cosine. */
const MOUTH = 1;
const AWAY = -0.4;
/** A route may dither at a jamb, so one who has made for a passage goes on until it has been inside for so many seconds. */
const ENTERING = 0.5;
/** In metres: after that, it ignores only a turn this near, by which a grid would fetch it away from the wall. */
const DITHER = 0.6;
/** With more than this cosine between the ways through them, a passage is taken for that of the step before. */
const SAME_PASSAGE = 0.7;

export interface Intent {
  /** The velocity that goes straight for its goal. */
  readonly alone: Planar;
  /** How far off the first wall that way is. */
  readonly toWall: Float;
  readonly turnings: Turnings;
}

interface Approach {
  /** A unit vector. */
  readonly through: Planar;
  readonly isBound: Bool;
  readonly isInside: Bool;
  /** Whether it goes on into the passage, whatever its planner says just now. */
  readonly isEntering: Bool;
  /** Whether its route turns next in line with the passage, so that it need not keep to the very line. */
  readonly mayStraighten: Bool;
}

export function approachTo(passage: Passage, { alone, toWall, turnings }: Intent, before: Queued): Approach {
  const { middle, across } = passage;
  const { isLed } = turnings;
  const toNext = Planar.of(turnings.next);
  const stretch = Planar.of(turnings.afterThat).sub(toNext);
  const way = alone.unit();
  const halfWidth = passage.width.mul(0.5);
  const isLevel = across.cross(middle).abs().lt(halfBreadth.mul(0.5));
  const wasBound = across.cross(before.through).abs().gt(SAME_PASSAGE);
  const dithers = isLevel.and(toNext.length().lt(personScale.mul(DITHER)));
  const goesOn = isLed.and(wasBound).and(before.secondsInside.lt(ENTERING).or(dithers));
  const onwards = Planar.select(isLevel, Planar.select(goesOn, before.through, way), middle);
  const through = across.left().mul(across.cross(onwards).lt(0).select(-1, 1));
  const own = placeBy(passage, through, Planar.zero);
  const next = placeBy(passage, through, toNext);
  const afterThat = placeBy(passage, through, toNext.add(stretch));
  const mouth = personScale.mul(MOUTH);
  const outOfLine = personScale.mul(OUT_OF_LINE);
  const isInside = isLevel.and(own.beside.lt(halfWidth));

  const squareness = way.dot(through);
  const isOnward = squareness.gt(THROUGH);
  const toLine = own.along.neg().div(squareness);
  const isAimedIn = isOnward.and(placeBy(passage, through, way.mul(toLine)).beside.lt(halfWidth));
  const isBarred = squareness.gt(AT_WALL).and(toWall.sub(toLine).abs().lt(outOfLine));
  const headsIn = isAimedIn.or(isBarred).and(next.along.gt(0));

  const turnsNear = isLed.and(next.progress.abs().lt(mouth));
  const turnsIn = turnsNear.and(squareness.gt(AWAY)).and(way.dot(middle).gt(0));
  const share = next.along.div(next.along.sub(afterThat.along)).saturate();
  const crossing = placeBy(passage, through, toNext.add(stretch.mul(share)));
  const thenCrosses = isLed
    .and(next.along.lt(0))
    .and(share.gt(0))
    .and(crossing.along.gt(outOfLine.neg()))
    .and(crossing.beside.lt(halfWidth));

  const isLedOn = turnsNear.or(thenCrosses).or(isOnward.and(own.progress.gt(mouth.neg())));
  const isEntering = goesOn.and(through.dot(before.through).gt(0)).and(isLedOn);
  const isBound = isLevel.select(isInside.and(isOnward), headsIn.or(turnsIn).or(thenCrosses)).or(isEntering);
  return { through, isBound, isInside, isEntering, mayStraighten: isLed.and(next.beside.lt(halfWidth)) };
}
