in vec2 corner;
out vec3 point;

void main() {
  point = vec3(corner.x, 0.0, -corner.y) * extent * HORIZON;
  gl_Position = viewProjection * vec4(point, 1.0);
}
