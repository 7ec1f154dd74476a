// Washes a field's colour over each pixel of the still picture that shows the ground.
uniform sampler2D backdropDepth;
uniform sampler2D heights;
uniform sampler2D cells;
// From the screen to the world, as it lies round the eye.
uniform mat4 unprojection;
uniform float hasGround;
uniform vec3 colour;
uniform vec2 range;
uniform float opacity;
in vec2 screen;
out vec4 result;

vec3 offsetAt(vec2 place, float depth) {
  vec4 point = unprojection * vec4(place, depth * 2.0 - 1.0, 1.0);
  return point.xyz / point.w;
}

// Not every GPU filters full floats.
float valueAt(vec2 share) {
  ivec2 size = textureSize(cells, 0);
  vec2 at = max(share * vec2(size) - 0.5, 0.0);
  ivec2 first = min(ivec2(at), size - 1);
  ivec2 next = min(first + 1, size - 1);
  vec2 along = fract(at);
  float near = mix(texelFetch(cells, first, 0).x, texelFetch(cells, ivec2(next.x, first.y), 0).x, along.x);
  float far = mix(texelFetch(cells, ivec2(first.x, next.y), 0).x, texelFetch(cells, next, 0).x, along.x);
  return mix(near, far, along.y);
}

void main() {
  vec2 pixels = vec2(textureSize(backdropDepth, 0));
  vec2 pixel = floor((screen * 0.5 + 0.5) * pixels);
  float depth = texelFetch(backdropDepth, ivec2(pixel), 0).x;
  vec3 point = eye + offsetAt((pixel + 0.5) / pixels * 2.0 - 1.0, depth);
  float above = point.y;
  if (hasGround == 0.0) {
    // A floor of glass leaves no depth, so the floor is found along the ray.
    vec3 start = eye + offsetAt(screen, 0.0);
    vec3 way = eye + offsetAt(screen, 0.99) - start;
    if (start.y <= 0.0 || way.y >= 0.0) discard;
    point = start - way * (start.y / way.y);
  }
  vec2 share = point.xz / worldSize.xz + 0.5;
  if (min(share.x, share.y) < 0.0 || max(share.x, share.y) > 1.0) discard;
  float samples = float(textureSize(heights, 0).x);
  vec2 land = textureLod(heights, (share * (samples - 1.0) + 0.5) / samples, 0.0).xy;
  // The land is drawn from other triangles than its heights are read from.
  float slack = extent * mix(0.0005, 0.004, hasGround);
  if (above - land.x - land.y > slack) discard;
  result = vec4(colour, 1.0) * opacity * clamp((valueAt(share) - range.x) / (range.y - range.x), 0.0, 1.0);
}
