in vec3 position;
// The normal, and how far the place stands above its surroundings.
in vec4 relief;
// The depth of water, and forest, road and nearness to water from 0 to 1.
in vec4 cover;
// 1 to lift the land to the surface of its water.
uniform float flood;
out vec3 point;
out vec4 shape;
out vec4 covering;

void main() {
  point = position + vec3(0.0, cover.x * flood, 0.0);
  shape = relief;
  covering = cover;
  gl_Position = viewProjection * vec4(point, 1.0);
}
