// A corner of a strip of even width on the screen, from this end of a segment to the other.
in vec3 position;
in vec3 other;
// Half the width in CSS pixels, negative on one side.
in float side;
in vec4 paint;
uniform vec2 viewSize;
out vec4 tint;

void main() {
  vec4 first = viewProjection * vec4(position, 1.0);
  vec4 second = viewProjection * vec4(other, 1.0);
  vec4 here = inFront(first, second);
  vec4 there = inFront(second, first);
  vec2 run = (there.xy / there.w - here.xy / here.w) * viewSize;
  run /= max(length(run), 1e-6);
  tint = paint;
  gl_Position = here + vec4(vec2(-run.y, run.x) * side * 2.0 / viewSize, -2e-4, 0.0) * here.w;
}
