// An imported mesh.
in vec3 position;
in vec4 normal;
in vec2 uv;
in vec4 paint;
// The place of its middle, and the turn about the vertical.
uniform vec4 place;
uniform float scale;
out vec3 point;
out vec3 outwards;
out vec2 spot;
out vec4 albedo;

void main() {
  mat3 turn = mat3(cos(place.w), 0.0, -sin(place.w), 0.0, 1.0, 0.0, sin(place.w), 0.0, cos(place.w));
  point = place.xyz + turn * position * scale;
  outwards = turn * normal.xyz;
  spot = uv;
  albedo = paint;
  gl_Position = viewProjection * vec4(point, 1.0);
}
