// Legs of three bones that put their feet where a gait says, so that a planted foot stays still on the ground.
import { vec3 } from 'gl-matrix';

const angleOf = ([, y, z]) => Math.atan2(z, y);
const spanOf = ([, y, z]) => Math.hypot(y, z);
const pitched = (vector, angle) => vec3.rotateX([], vector, [0, 0, 0], angle);

/** Adds the bones `thighNAME`, `shinNAME` and `footNAME`. The knee bends the way that it points at rest. */
export function addLeg(animal, name, parent, hip, knee, ankle) {
  animal.bone(`thigh${name}`, parent, hip);
  animal.bone(`shin${name}`, `thigh${name}`, knee);
  animal.bone(`foot${name}`, `shin${name}`, ankle);
  return { name, hip, knee, ankle };
}

/**
 * Where a foot is, from its place at rest, at a phase of its own step. It is down for the share `duty` of a stride, and
 * towards the end of that rolls onto a toe that is `toe` ahead of the ankle.
 */
export function stepOf(phase, { stride, duty, lift, roll = 0, toe = 0, behind = 0 }, { ankle }) {
  const part = phase - Math.floor(phase);
  const front = (duty * stride) / 2 - behind;
  const rolled = (pitch) => vec3.sub([], pitched([0, ankle[1], -toe], pitch), [0, ankle[1], -toe]);
  if (part < duty) {
    const pitch = roll * Math.max((part / duty - 0.55) / 0.45, 0) ** 2;
    return { move: vec3.add([], [0, 0, front - part * stride], rolled(pitch)), pitch, isDown: true };
  }
  const swing = (part - duty) / (1 - duty);
  const eased = swing * swing * (3 - 2 * swing);
  const pitch = roll * (1 - eased) * (1 + 2 * swing);
  const move = [0, lift * Math.sin(Math.PI * swing ** 0.75), front - duty * stride * (1 - eased)];
  return { move: vec3.add(move, move, rolled(pitch)), pitch, isDown: false };
}

export const STANDING = { move: [0, 0, 0], pitch: 0, isDown: true };

/** The pose of a body and its legs. The body sinks further than `rise` where a planted foot would be out of reach. */
export function poseLegs(animal, body, legs, steps, { rise = 0, pitch = 0 }) {
  const pivot = animal.bones.get(body).at;
  const reaches = legs.map(({ hip, knee, ankle }, leg) => ({
    upper: vec3.sub([], knee, hip),
    lower: vec3.sub([], ankle, knee),
    wanted: vec3.sub(
      [],
      vec3.add([], ankle, steps[leg].move),
      vec3.add([], pivot, pitched(vec3.sub([], hip, pivot), pitch)),
    ),
  }));
  const highest = reaches.map(({ upper, lower, wanted }, leg) =>
    steps[leg].isDown
      ? wanted[1] + Math.sqrt(((spanOf(upper) + spanOf(lower)) * 0.998) ** 2 - wanted[2] ** 2)
      : Infinity,
  );
  const height = Math.min(rise, ...highest);
  const pose = { [body]: { move: [0, height, 0], turn: [pitch, 0, 0] } };
  reaches.forEach(({ upper, lower, wanted }, leg) => {
    const toFoot = [0, wanted[1] - height, wanted[2]];
    const [a, b] = [upper, lower].map(spanOf);
    const c = Math.min(spanOf(toFoot), (a + b) * 0.999);
    const bend = Math.sign(vec3.cross([], upper, lower)[0]);
    const thigh = angleOf(toFoot) - bend * Math.acos((a * a + c * c - b * b) / (2 * a * c)) - angleOf(upper);
    const shin = angleOf(toFoot) + bend * Math.acos((b * b + c * c - a * a) / (2 * b * c)) - angleOf(lower);
    const about = (angle) => ({ turn: [Math.atan2(Math.sin(angle), Math.cos(angle)), 0, 0] });
    const { name } = legs[leg];
    pose[`thigh${name}`] = about(thigh - pitch);
    pose[`shin${name}`] = about(shin - thigh);
    pose[`foot${name}`] = about(steps[leg].pitch - shin);
  });
  return pose;
}
