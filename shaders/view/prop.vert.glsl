// Trees, buildings, obstacles and markers: one mesh, placed many times.
in vec3 position;
// A colour, and how much of it covers the instance's own.
in vec4 paint;
// The place, and the turn about the vertical.
in vec4 place;
in vec3 scale;
in vec3 colour;
// 1 along each axis on which the mesh is round, and so is shaded smoothly.
uniform vec3 roundness;
out vec3 point;
out vec3 outwards;
out vec3 albedo;
out vec3 own;
out vec3 size;

void main() {
  vec3 local = position * scale;
  local.xz = mat2(cos(place.w), -sin(place.w), sin(place.w), cos(place.w)) * local.xz;
  point = place.xyz + local;
  outwards = position * roundness;
  own = position;
  size = scale;
  albedo = mix(colour, paint.rgb, paint.a);
  gl_Position = viewProjection * vec4(point, 1.0);
}
