import { distance } from './graphs';

/** A player who gets everywhere on foot, in a flock of the runtime. */
export class Person {
  constructor(flock, x, z) {
    this.flock = flock;
    this.standAt([x, z], [0, 0]);
  }

  standAt([x, z], [east, south]) {
    this.place = [x, z];
    this.flock.setPlayer([x, this.flock.groundHeight(x, z), z], [east, 0, south]);
  }

  /** Takes one step of the flock, and moves as far towards a place as a speed allows. */
  stepTowards(target, speed) {
    const { timeStep } = this.flock;
    const rate = Math.min(speed / distance(target, this.place), 1 / timeStep);
    const velocity = target.map((value, axis) => (value - this.place[axis]) * rate);
    this.standAt(
      this.place.map((value, axis) => value + velocity[axis] * timeStep),
      velocity,
    );
    this.flock.step();
  }

  /** Calls `watch` after each step on the way. */
  walkTo(target, speed, watch = () => {}) {
    while (distance(target, this.place) > 1e-6) {
      this.stepTowards(target, speed);
      watch();
    }
    this.standAt(target, [0, 0]);
  }
}

/** The agents of a species in a flock of the runtime, with their height above the ground. */
export function seenIn(flock, species) {
  const { ids, positions, velocities, phases, stillness } = flock.agents(species);
  return Array.from(ids, (id, at) => {
    const [x, y, z] = positions.subarray(at * 3, at * 3 + 3);
    const v = [...velocities.subarray(at * 3, at * 3 + 3)];
    return {
      id,
      p: [x, y, z],
      v,
      onMap: [x, z],
      altitude: y - flock.groundHeight(x, z),
      phase: phases[at],
      stillness: stillness[at],
    };
  });
}
