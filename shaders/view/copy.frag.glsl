// Lays the still picture under this frame's agents.
uniform sampler2D backdrop;
uniform sampler2D backdropDepth;
in vec2 screen;
out vec4 result;

void main() {
  vec2 at = screen * 0.5 + 0.5;
  result = vec4(textureLod(backdrop, at, 0.0).rgb, 1.0);
  gl_FragDepth = texelFetch(backdropDepth, ivec2(at * vec2(textureSize(backdropDepth, 0))), 0).x;
}
