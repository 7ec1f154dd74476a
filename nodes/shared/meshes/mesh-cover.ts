import { bool, float, procedure, Random, self, vec3, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Vec3 } from '../../../src/sdk';
import { rightOf } from '../agents/pose';
import { FAR } from '../solids/kernel-solid';
import type { KernelMeshes } from './kernel-meshes';

/** The place that it had, and so many less one that it draws on each step. */
const TRIES = 5;
const NOWHERE = vec3(0, 1e9, 0);

/**
 * A mesh has no middle to get behind, so an agent searches: it keeps the nearest hidden place that it knows, and tries a few
 * more on each step. Each is moved along the threat's line of sight, to `margin` behind what hides it.
 */
export function coverBehind(
  meshes: KernelMeshes,
  threat: Vec3,
  radius: Float,
  margin: Float,
  context: BuildContext,
): { spot: Vec3; isFound: Bool } {
  const known = context.remember('cover', NOWHERE);
  const lift = vec3(0, self.size.mul(0.5), 0);
  const raised = self.isFlier.select(vec3(0), lift);
  const eye = threat.add(lift);
  const random = Random.byStep(`${context.key} cover`);
  const { spot, isFound } = procedure((block) => {
    const best = block.variable(NOWHERE);
    const least = block.variable(float(FAR));
    block.repeat(TRIES, TRIES, (attempt, turn) => {
      const drawn = Array.from({ length: TRIES - 1 }, (_, fork) => random.fork(fork).inCube()).reduce((a, b, fork) =>
        turn.eq(fork + 1).select(b, a),
      );
      const reach = attempt.get(least).min(radius.add(margin));
      const tried = turn
        .eq(0)
        .select(known.value, self.position.add(drawn.mul(self.freedom).mul(reach)))
        .add(raised);
      const place = attempt.variable(tried);
      const isHidden = attempt.variable(tried.y.lt(NOWHERE.y));
      const aside = rightOf(eye.sub(tried).flat().unit()).mul(self.radius.max(margin.mul(0.2)));
      // Its middle, and then its two sides.
      attempt.repeat(3, 3, (look, part) => {
        look.breakIf(look.get(isHidden).not());
        const from = look.get(place).add(aside.mul(part.eq(0).select(0, part.eq(1).select(1, -1))));
        const toEye = eye.sub(from);
        const { distance } = meshes.cast(look, from, toEye.unit(), toEye.length());
        look.set(isHidden, distance.lt(toEye.length()));
        look.set(place, part.eq(0).select(from.add(toEye.unit().mul(distance.sub(margin).max(0))), look.get(place)));
        look.set(
          isHidden,
          look.get(isHidden).and(
            part
              .gt(0)
              .or(turn.eq(0))
              .or(distance.ge(margin.mul(0.5))),
          ),
        );
      });
      const found = attempt.get(place);
      const away = found.sub(self.position).mul(self.freedom).length();
      const isNearer = away.add(turn.eq(0).select(0, margin.mul(0.5))).lt(reach);
      attempt.when(attempt.get(isHidden).and(isNearer).and(isInWorld(found, context)), (better) => {
        const isFree = meshes.isInside(better, found).not();
        better.set(best, isFree.select(found.sub(raised), better.get(best)));
        better.set(least, isFree.select(away, better.get(least)));
      });
    });
    return { spot: block.get(best), isFound: block.get(least).lt(FAR) };
  });
  known.keep(spot);
  return { spot, isFound };
}

/** Nobody hides under the floor, whatever the edges. */
function isInWorld(point: Vec3, { edges }: BuildContext): Bool {
  const beyond = point
    .abs()
    .sub(world.size.mul(vec3(0.5, 1, 0.5)))
    .mul(self.freedom);
  const isWithin = edges === 'open' ? bool(true) : beyond.x.max(beyond.y).max(beyond.z).le(0);
  return isWithin.and(point.y.ge(self.position.y.min(self.size)));
}
