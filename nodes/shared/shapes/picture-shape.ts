import { pictureSheet } from '../../../src/geometry/places/sheet';
import { seededRandom } from '../../../src/geometry/random';
import type { EmbeddedFile } from '../../../src/sdk';
import { unpackHeights } from '../../../src/sdk/files';
import type { ShapeSource } from './code';
import { sheetShape } from './sheet-shape';
import type { SheetInput } from './sheets';

export interface PictureInput extends SheetInput {
  readonly picture: EmbeddedFile;
  readonly by: Parameters<typeof pictureSheet>[1];
}

const LAYERS = 4;
const PLAIN = 'The picture is the same all over by this measure, so the shape is a plain rectangle. Choose another.';

export function pictureShape({ picture, by, ...rest }: PictureInput): ShapeSource {
  const { seed } = rest;
  if (picture.data === '') return { seed, warning: 'Choose a picture. Until then this shape has no points.' };
  const { width, height, levels } = unpackHeights(picture.data);
  if (height % LAYERS !== 0)
    return { seed, warning: 'This is not a colour picture as the editor stores one. Choose it again.' };
  const { isPlain, ...sheet } = pictureSheet({ columns: width, rows: height / LAYERS, layers: levels }, by);
  if (!sheet.sampler(seededRandom(1)))
    return { seed, warning: `The picture has no ${by} anywhere, so this shape has no points. Choose another measure.` };
  return { ...sheetShape(sheet, rest), warning: isPlain ? PLAIN : undefined };
}
