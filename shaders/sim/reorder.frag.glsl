// Copies LAYERS layers of each agent's state into its sorted slot.
uniform sampler2DArray state;
uniform isampler2D slots;
uniform int count;
uniform int shift;
uniform int firstLayer;
layout(location = 0) out vec4 sorted[LAYERS];

// An output takes only a constant index, so COPY_LAYERS spells one of these out for each layer.
#define COPY(layer) sorted[layer] = texelFetch(state, ivec3(source, firstLayer + layer), 0);

void main() {
  ivec2 source = texelOf(itemAt(slots, min(slotAt(gl_FragCoord.xy, shift), count - 1)), shift);
  COPY_LAYERS
}
