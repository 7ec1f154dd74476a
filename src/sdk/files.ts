// What a job needs to open the file of a `file` input.
import { packedHeader } from '../document/packed-heights';
import type { Demand } from './resources';

export { fromBase64 } from '../document/embedded';
export { unpackHeights, type Levels } from '../document/packed-heights';
export { PAINTINGS, type PaintingKind } from '../document/painting';

/** What it takes to unpack a painting or a picture, and to go through its samples once more. */
export function unpackingDemand({ data }: { readonly data: string }): Demand {
  const { width = 0, height = 0 } = packedHeader(data) ?? {};
  return { effort: width * height * 100, bytes: width * height * 8 };
}
