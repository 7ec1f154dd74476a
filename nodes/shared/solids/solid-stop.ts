import { float, procedure, self, vec3, type Bool, type Job, type Motion, type Vec3 } from '../../../src/sdk';
import { forEachSolidNear } from './solid-index';

/** In body lengths: how far an agent's middle stays from a surface. */
const SKIN = 0.25;

/**
 * Keeps a move out of every solid, and puts an agent that starts inside one on its surface. A convex solid lies wholly
 * behind the plane that touches it nearest the agent, so a move that stays before that plane is safe at any speed.
 */
export function stopAtSolids(index: Job, from: Vec3, to: Motion, isSolid: Bool): Motion {
  const skin = self.size.mul(SKIN);
  const whole = to.position.sub(from);
  const reach = whole.length().add(skin);
  return procedure((block) => {
    const move = block.variable(whole);
    const velocity = block.variable(to.velocity);
    const outwards = block.variable(vec3(0));
    const touches = block.variable(float(0));
    const position = block.variable(to.position);
    const fraction = block.variable(float(1));
    block.when(isSolid, (on) =>
      forEachSolidNear(
        on,
        index,
        from,
        (solid, { surfaceFrom }) => {
          const { distance, normal } = surfaceFrom(from);
          const overshoot = skin.sub(distance).sub(solid.get(move).dot(normal));
          solid.when(overshoot.gt(0), (touch) => {
            touch.set(move, touch.get(move).add(normal.mul(overshoot)));
            touch.set(velocity, touch.get(velocity).sub(normal.mul(touch.get(velocity).dot(normal).min(0))));
            touch.set(outwards, normal);
            touch.set(touches, float(1));
          });
        },
        reach,
      ),
    );
    block.when(block.get(touches).gt(0), (touched) => {
      // Sliding along one solid can lead into another, so the move is then cut short of them all.
      const slide = touched.get(move);
      forEachSolidNear(
        touched,
        index,
        from,
        (solid, { surfaceFrom }) => {
          const { distance, normal } = surfaceFrom(from);
          const room = distance.sub(skin.mul(0.5)).max(0);
          const closing = slide.dot(normal).neg();
          solid.when(distance.ge(0).and(closing.gt(room)), (cut) =>
            cut.set(fraction, cut.get(fraction).min(room.div(closing))),
          );
        },
        reach,
      );
      touched.set(position, from.add(slide.mul(touched.get(fraction))));
      const left = touched.get(velocity);
      const direction = left.add(touched.get(outwards).mul(1e-3)).unit();
      touched.set(velocity, direction.mul(left.length().max(self.minSpeed)));
    });
    return { position: block.get(position), velocity: block.get(velocity) };
  });
}
