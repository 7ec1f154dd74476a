// Scatters every so-manyth agent, by id, to a row of a small texture. Each instance of the draw writes one column.
in vec4 place;
in vec4 motion;
in vec4 pose;
uniform float everyNth;
uniform float rows;
out vec4 value;

void main() {
  int id = int(place.w);
  int nth = int(everyNth);
  vec2 texel = vec2(gl_InstanceID, (id / nth) % int(rows)) + 0.5;
  value = gl_InstanceID == 0 ? place : gl_InstanceID == 1 ? motion : pose;
  gl_PointSize = 1.0;
  gl_Position = id >= 0 && id % nth == 0 ? vec4(texel / vec2(3.0, rows) * 2.0 - 1.0, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
