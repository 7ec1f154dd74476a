in vec3 position;
// How steeply it falls along x and z, and how far it stands above its near and its wide surroundings, from -1 to 1.
in vec4 relief;
// The depth of water, which is negative in the bank; and forest, road and nearness to water from 0 to 1.
in vec4 cover;
// How steeply the water's surface falls along x and z.
in vec2 current;
// 1 to lift the land to the surface of its water.
uniform float flood;
// In a mirror, the water's level: the bed is lifted to it, where it faces away and hides nothing.
uniform float lowest;
out vec3 point;
out vec4 shape;
out vec4 covering;
out vec2 fall;

void main() {
  point = position + vec3(0.0, cover.x * flood, 0.0);
  point.y = max(point.y, lowest);
  shape = relief;
  covering = cover;
  fall = current;
  gl_Position = viewProjection * vec4(point, 1.0);
}
