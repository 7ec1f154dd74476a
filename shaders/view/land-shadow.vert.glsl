in vec3 position;

// The country outside sinks away from the sun, since the shadows of its low hills would look like ponds.
void main() {
  float outside = length(max(abs(position.xz) - worldSize.xz * 0.5, 0.0));
  gl_Position = viewProjection * vec4(position - vec3(0.0, outside * 0.25, 0.0), 1.0);
}
