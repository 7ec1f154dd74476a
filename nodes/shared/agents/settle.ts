import { bool, procedure, self, vec3, world } from '../../../src/sdk';
import type { Block, Bool, BuildContext, Float, FloorRule, Motion, MotionRule, Vec3 } from '../../../src/sdk';
import { heededBy, meshesHeededBy } from '../solids/heeded-solids';
import { stopAtSolids } from '../solids/solid-stop';
import { isInSolid, wayOut } from '../solids/way-out';
import { confine, withinEdges } from './confine';

const MOST_TURNS = 5;
/** A move that is not settled after so many is squeezed between a mesh and something else. */
const ROOMY_TURNS = 2;
/** As a share of the top speed. */
const ROUNDING = 1e-3;
/** As a share of a walker's size: rounding may move a place on the edge of a floor by this. */
const ON_FLOOR = 1e-3;

export interface Body {
  readonly isGrounded: boolean;
  /** A constant. */
  readonly size: Float;
  /** A constant: about the furthest that one of its agents reaches in a step. */
  readonly usualReach: Float;
  readonly floor: FloorRule | undefined;
}

/**
 * Makes the function that has the last word on every move of a species. Whatever blocks the move comes first, then the
 * solids, and then the edges and the ground. Those may carry it into a solid again, so it takes turns until all agree.
 */
export function settler(
  rules: readonly MotionRule[],
  { isGrounded, size, usualReach, floor }: Body,
  context: BuildContext,
): (from: Vec3, to: Motion, isSafe?: Bool) => Motion {
  const blocks = rules.flatMap(({ block }) => block ?? []);
  const habitat = floor?.move ?? rules.find((rule) => rule.habitat)?.habitat;
  const walksOn = rules.flatMap((rule) => rule.walksOn ?? []);
  const walker = isGrounded ? { height: size, walksOn, loose: rules.flatMap(({ loose }) => loose ?? []) } : undefined;
  if (walker) for (const { fitTo } of rules) fitTo?.(walker);
  const eachSolid = heededBy(rules, usualReach, walker, context);
  const meshes = walker ? undefined : meshesHeededBy(rules);
  const bound = (from: Vec3, to: Motion): Motion =>
    habitat ? habitat(from, withinEdges(to, isGrounded, context)) : confine(to, isGrounded, context);
  if (blocks.length === 0 && !eachSolid && !meshes) return bound;

  const shiftFrom = (before: Vec3, after: Vec3): Vec3 => after.sub(before).mul(self.freedom);
  const isOutOfBounds = (position: Vec3): Bool =>
    shiftFrom(position, confine({ position, velocity: vec3(0) }, isGrounded, context).position)
      .length()
      .gt(0);

  // A walker on a level leaves a solid on foot, and so not through a wall or over a ledge.
  const walked = (from: Vec3, position: Vec3): Vec3 =>
    floor?.move(from, { position, velocity: vec3(0) }).position ?? position;
  const isSamePlace = (a: Vec3, b: Vec3): Bool => shiftFrom(a, b).length().le(size.mul(ON_FLOOR));

  const isBarredByMesh = (point: Vec3): Bool =>
    meshes ? isOutOfBounds(point).or(meshes.isInside(point, bool(true))) : isOutOfBounds(point);
  const isBarredBySolid = (point: Vec3): Bool =>
    eachSolid ? isOutOfBounds(point).or(isInSolid(eachSolid, point)) : isOutOfBounds(point);

  return (from, to, isSafe = bool(false)) =>
    procedure((block) => {
      const isPlaced = from === to.position;
      // Where the agent may stay, and where its move starts: the same place, but beyond the far edge once it has wrapped.
      const home = block.variable(from);
      const start = block.variable(from);
      const position = block.variable(to.position);
      const velocity = block.variable(to.velocity);
      const isSettled = block.variable(bool(false));
      block.repeat(MOST_TURNS, MOST_TURNS, (turn, index) => {
        const here = turn.get(start);
        const hasWrapped = here.sub(turn.get(home)).length().gt(0);
        const wanted = { position: turn.get(position), velocity: turn.get(velocity) };
        const blocked = blocks.reduce(
          (move, stop) => stop(hasWrapped.select(move.position, here), move, bool(true)),
          wanted,
        );
        const stopped = eachSolid && stopAtSolids(turn, eachSolid, here, blocked);
        const putOut = (isInside: Bool, freePoint: (inside: Block) => Vec3): void => {
          turn.breakIf(isInside.and(hasWrapped));
          turn.when(isInside, (inside) => {
            const free = freePoint(inside);
            inside.set(position, wanted.position.add(free.sub(here)));
            inside.set(home, free);
            inside.set(start, free);
          });
        };
        const isBarred = floor
          ? (point: Vec3): Bool => isSamePlace(point, walked(here, point)).not().or(isOutOfBounds(point))
          : isBarredByMesh;
        if (stopped)
          putOut(stopped.isInside, (at) => walked(here, wayOut(at, eachSolid, here, stopped.outwards, isBarred)));
        let isClear = stopped?.isInside.not() ?? bool(true);
        if (meshes) {
          const hasJumped = isPlaced ? bool(true) : hasWrapped.or(world.step.eq(0)).or(index.gt(0));
          const isInMesh = isClear.and(meshes.isInside(here, hasJumped));
          putOut(isInMesh, (at) => meshes.wayOut(at, here, isBarredBySolid));
          isClear = isClear.and(isInMesh.not());
        }
        turn.when(isClear, (outside) => {
          // The stop is wary of corners and of slight contact. It may shorten a safe step, but does not turn the agent.
          const held = stopped ? { ...stopped, velocity: isSafe.select(blocked.velocity, stopped.velocity) } : blocked;
          const slid = meshes?.stop(outside, here, held, index.lt(ROOMY_TURNS));
          const move = slid ?? held;
          const next = bound(outside.get(home), move);
          const shift = shiftFrom(move.position, next.position);
          const wrap = context.edges === 'wrap' ? wrapIn(shift, context) : vec3(0);
          // As when a fish is put back into water. Nothing lies between the two ends of that.
          const isJump = shift.sub(wrap).length().gt(shiftFrom(here, move.position).length().mul(2).add(self.size));
          outside.set(home, isJump.select(next.position, outside.get(home)));
          outside.set(start, isJump.select(next.position, here.add(wrap)));
          outside.set(position, next.position);
          outside.set(velocity, next.velocity);
          // A slide along a mesh may lead into something else.
          const isAgreed = slid && (eachSolid ?? blocks[0]) ? slid.hasSlid.not() : bool(true);
          const isAlone =
            stopped && blocks.length === 0 ? stopped.isNearAny.not().and(wrap.length().eq(0)) : bool(false);
          const isLeft = floor ? isSamePlace(move.position, next.position).or(isAlone) : shift.length().eq(0);
          outside.set(isSettled, isLeft.and(isAgreed));
        });
        turn.breakIf(turn.get(isSettled));
      });
      const last = { position: block.get(position), velocity: block.get(velocity) };
      if (!eachSolid && !meshes) return last;
      // Where they never agree, as when a solid stands across the far edge, it stays where it was and turns back.
      const stays = block.get(isSettled).not();
      const kept = bound(block.get(home), { position: block.get(home), velocity: to.velocity.neg() });
      return {
        position: stays.select(kept.position, last.position),
        velocity: stays.select(kept.velocity, last.velocity),
      };
    });
}

/** Whether this is the velocity that some node has found to keep clear of all that the species heeds. */
export function isKnownSafe(velocity: Vec3, rules: readonly MotionRule[]): Bool {
  const heeded = rules.flatMap(({ heeds }) => heeds?.obstacles ?? []);
  return rules.reduce((any, { heeds, safeVelocity }) => {
    if (!safeVelocity || !heeded.every((obstacle) => heeds?.obstacles.includes(obstacle))) return any;
    return any.or(velocity.sub(safeVelocity).length().le(self.maxSpeed.mul(ROUNDING)));
  }, bool(false));
}

/** The whole worlds in a shift. Over terrain nothing wraps upwards. */
function wrapIn(shift: Vec3, { ground }: BuildContext): Vec3 {
  return shift
    .div(world.size)
    .add(0.5)
    .floor()
    .mul(world.size)
    .mul(vec3(1, ground ? 0 : 1, 1));
}
