in vec2 corner;
uniform vec3 centre;
// Two radii, which lie on the ground or face the camera.
uniform vec3 across;
uniform vec3 down;
out vec2 local;

void main() {
  local = corner * 1.03;
  gl_Position = viewProjection * vec4(centre + across * local.x + down * local.y, 1.0);
}
