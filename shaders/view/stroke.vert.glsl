// A corner of the box on the screen that holds a line with round ends.
in vec3 start;
in vec3 end;
// Which end (0 or 1), which side (-1 or 1), and the width in CSS pixels.
in vec3 corner;
in vec4 paint;
uniform vec2 viewSize;
uniform float strength;
out vec4 tint;
// In CSS pixels: along the line from its start, across it, its length, and half its width.
out vec4 place;

// A little towards the camera, so that the ground that it lies on does not cut into it.
vec4 lifted(vec3 point) {
  return viewProjection * vec4(mix(point, eye, (0.003 + corner.z * 0.001) * perspective), 1.0);
}

void main() {
  vec4 first = inFront(lifted(start), lifted(end));
  vec4 second = inFront(lifted(end), lifted(start));
  vec2 run = (second.xy / second.w - first.xy / first.w) * viewSize / 2.0;
  float size = length(run);
  vec2 along = size > 1e-3 ? run / size : vec2(1.0, 0.0);
  vec2 beyond = vec2(corner.x * 2.0 - 1.0, corner.y) * (corner.z + 1.0) / 2.0;
  vec4 here = corner.x < 0.5 ? first : second;
  vec2 shift = along * beyond.x + vec2(-along.y, along.x) * beyond.y;
  tint = vec4(paint.rgb, paint.a * strength);
  place = vec4(corner.x * size + beyond.x, beyond.y, size, corner.z / 2.0);
  gl_Position = here.w > 0.0 ? vec4(here.xyz / here.w + vec3(shift * 2.0 / viewSize, -2e-5), 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
