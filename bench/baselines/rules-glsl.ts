import { RULES } from '../workload';

/** The three rules as both hand-written GPU baselines state them. */
export function rulesGlsl(side: number): string {
  const constants = Object.entries({ ...RULES, side }).map(
    ([name, value]) => `const float ${name.toUpperCase()} = ${value.toExponential()};`,
  );
  return `${constants.join('\n')}
const vec3 LOW = vec3(-0.5, 0.0, -0.5) * SIDE;
vec4 offsets = vec4(0.0), pushes = vec4(0.0);
vec3 velocities = vec3(0.0);

void meet(vec3 offset, float squared, vec3 velocity) {
  offsets += vec4(offset, 1.0);
  velocities += velocity;
  if (squared < DISTANCE * DISTANCE) pushes += vec4(-offset / squared, 1.0);
}

vec3 steered(vec3 velocity) {
  vec3 force = (offsets.xyz * COHESION + (velocities - velocity * offsets.w) * ALIGNMENT) / max(offsets.w, 1.0);
  velocity += TIMESTEP * (force + pushes.xyz * SEPARATION / max(pushes.w, 1.0));
  return velocity * min(1.0, MAXSPEED / length(velocity));
}

void move(inout vec3 position, inout vec3 velocity) {
  position += velocity * TIMESTEP;
  vec3 wall = clamp(position, LOW, LOW + SIDE);
  velocity *= vec3(equal(wall, position)) * 2.0 - 1.0;
  position = 2.0 * wall - position;
}
`;
}
