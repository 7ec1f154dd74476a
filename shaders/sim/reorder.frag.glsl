// Copies LAYERS layers of each agent's state into its sorted slot.
uniform sampler2DArray state;
uniform isampler2D slots;
uniform int count;
uniform int shift;
uniform int firstLayer;
layout(location = 0) out vec4 sorted[LAYERS];

void main() {
  ivec2 source = texelOf(itemAt(slots, min(slotAt(gl_FragCoord.xy, shift), count - 1)), shift);
  sorted[0] = texelFetch(state, ivec3(source, firstLayer), 0);
#if LAYERS > 1
  sorted[1] = texelFetch(state, ivec3(source, firstLayer + 1), 0);
#endif
#if LAYERS > 2
  sorted[2] = texelFetch(state, ivec3(source, firstLayer + 2), 0);
#endif
#if LAYERS > 3
  sorted[3] = texelFetch(state, ivec3(source, firstLayer + 3), 0);
#endif
}
