in vec4 strokes[3];
in vec4 radii[2];
in vec4 ink;
// Below 1 for a ghost, which is seen through.
uniform float presence;
out vec4 result;

float distanceTo(vec2 at, vec4 stroke, float first, float last) {
  vec2 run = stroke.zw - stroke.xy;
  float part = clamp(dot(at - stroke.xy, run) / (dot(run, run) + 1e-4), 0.0, 1.0);
  return distance(at, stroke.xy + run * part) - mix(first, last, part);
}

void main() {
  vec2 at = (gl_PointCoord - 0.5) * radii[0].w;
  float gap = min(
    distanceTo(at, strokes[0], radii[0].x, radii[1].x),
    min(distanceTo(at, strokes[1], radii[0].y, radii[1].y), distanceTo(at, strokes[2], radii[0].z, radii[1].z))
  );
  float body = clamp(0.5 - gap, 0.0, 1.0);
  // A faint dark rim parts it from a background of its own colour.
  float rim = clamp(1.3 - gap, 0.0, 1.0) * 0.16;
  result = vec4(ink.rgb * body, max(body, rim)) * ink.a * presence;
}
