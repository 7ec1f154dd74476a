import { defineNode } from '../../src/sdk';
import { outlineInput } from '../shared/maths/outline-distance';

export default defineNode({
  type: 'region',
  title: 'Region',
  help: 'A part of the map, drawn as an outline, to spawn in, stay in or seek. It leaves the ground as it is.',
  keywords: ['area', 'outline', 'zone', 'polygon', 'field', 'pen'],
  inputs: {
    outline: outlineInput([
      [-12, -8],
      [10, -12],
      [14, 8],
      [-8, 12],
    ]),
  },
  outputs: { region: 'region' },
  build({ outline }, context) {
    context.show({ kind: 'outline', outline });
    return { region: { outline } };
  },
});
