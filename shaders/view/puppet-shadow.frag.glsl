uniform sampler2D backdrop;
uniform sampler2D picture;
uniform vec2 canvasSize;
uniform float alphaCutoff;
in float opacity;
in vec2 onPicture;
out vec4 result;

void main() {
  if (texture(picture, onPicture).a < alphaCutoff) discard;
  vec3 ground = textureLod(backdrop, gl_FragCoord.xy / canvasSize, 0.0).rgb;
  result = vec4(ground * mix(vec3(1.0), vec3(0.56, 0.61, 0.68), opacity), 1.0);
}
