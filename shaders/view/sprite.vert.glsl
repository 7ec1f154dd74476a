// A distant body as one point, which holds three tapering strokes: a trunk and two limbs.
// Each has for columns one end and its radius, that end's swing, and the same for the other end.
uniform mat4 trunk;
uniform mat4 leftLimb;
uniform mat4 rightLimb;
uniform float leastPixels;
uniform vec3 screenRight;
uniform vec3 screenUp;
out vec4 strokes[3];
out vec4 radii[2];
out vec4 ink;

// A perched body is lower, with its breast raised and its limbs laid back along it.
vec3 held(vec3 point) {
  return mix(point, vec3(point.x * 0.8 - abs(point.z) * 0.3, point.x * 0.45 - abs(point.z) * 0.13 - 0.23 + perch.y, 0.0), stillness() * perch.x);
}

vec4 ends(mat4 stroke, mat3 toSprite, float strength) {
  return vec4(
    (toSprite * (held(stroke[0].xyz) + stroke[1].xyz * beat(stroke[1].w, strength))).xy,
    (toSprite * (held(stroke[2].xyz) + stroke[3].xyz * beat(stroke[3].w, strength))).xy
  );
}

void main() {
  vec3 centre = agentCentre();
  vec4 clip = viewProjection * vec4(centre, 1.0);
  float truePixels = size * pixelScale / clip.w;
  float pixels = clamp(truePixels * agentSize() / size, leastPixels, 200.0);
  mat3 axes = agentAxes();
  mat3 toSprite = transpose(mat3(screenRight, -screenUp, vec3(0.0))) * axes * pixels;
  float strength = effort();
  strokes[0] = ends(trunk, toSprite, strength);
  strokes[1] = ends(leftLimb, toSprite, strength);
  strokes[2] = ends(rightLimb, toSprite, strength);
  float side = pixels * reach * 2.0 + 2.0;
  float plump = 1.0 + 0.3 * stillness() * perch.x;
  radii[0] = vec4(max(vec3(trunk[0].w, leftLimb[0].w * plump, rightLimb[0].w * plump) * pixels, 0.55), side);
  radii[1] = vec4(max(vec3(trunk[2].w, leftLimb[2].w, rightLimb[2].w) * pixels, 0.3), 0.0);

  // A flock shimmers as its wings turn to the sun and away.
  vec3 shaded = agentColour(clip, 1.0) * (0.8 + 0.26 * dot(axes[1], SUN) + fract(place.w * 0.618) * 0.1);
  ink = vec4(shaded * skyLight, mix(0.65, 1.0, min(truePixels / leastPixels, 1.0)) * clearness(centre));
  gl_PointSize = side;
  gl_Position = place.w >= 0.0 && truePixels < meshPixels ? clip : CULLED;
}
