// Copies a float into every lane that the colour mask leaves open.
uniform sampler2D source;
out vec4 copy;

void main() {
  copy = vec4(texelFetch(source, ivec2(gl_FragCoord.xy), 0).x);
}
