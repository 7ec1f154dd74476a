// See-through surfaces: corridors and spawn regions.
in vec3 position;
in vec4 paint;
out vec4 tint;

void main() {
  tint = paint;
  gl_Position = viewProjection * vec4(position, 1.0);
}
