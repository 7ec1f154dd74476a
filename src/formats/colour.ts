/** One channel from 0 to 1. glTF, USD and Blender all keep colours in linear light. */
export function linearFromSrgb(part: number): number {
  return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
}
