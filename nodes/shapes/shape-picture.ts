import { defineNode, input, type JobDefinition } from '../../src/sdk';
import { unpackingDemand } from '../../src/sdk/files';
import { PICTURE_CODE, seedOf, type ShapeSource } from '../shared/shapes/code';
import type { PictureInput } from '../shared/shapes/picture-shape';
import { frameOf, SHEET_INPUTS } from '../shared/shapes/sheets';
import { shown } from '../shared/shapes/shown';

const pictureJob: JobDefinition<PictureInput, ShapeSource> = {
  name: 'picture',
  demand: ({ picture }) => unpackingDemand(picture),
  run: (given) => PICTURE_CODE.code.pictureShape(given),
};

export default defineNode({
  type: 'shape-picture',
  title: 'Shape from Picture',
  help: "Even points in a picture, closest where it is darkest, lightest or most opaque, to spawn on or form. Each point has the picture's colour.",
  keywords: ['image', 'logo', 'photo', 'png', 'jpeg', 'stipple', 'points'],
  fetches: [PICTURE_CODE],
  inputs: {
    picture: input.file('image', { help: 'PNG or JPEG.' }),
    by: input.choice(['darkness', 'lightness', 'alpha'], { help: 'What is transparent never gets points.' }),
    ...SHEET_INPUTS,
  },
  sizes: { width: 'across', height: 'up' },
  outputs: { shape: 'shape' },
  build(inputs, context) {
    const { picture, by, stance } = inputs;
    return {
      shape: shown(
        context.job(pictureJob, { picture, by, stance, frame: frameOf(inputs), seed: seedOf(context) }),
        context,
      ),
    };
  },
});
