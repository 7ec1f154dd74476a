// What a job needs to open the file of a `file` input.
export { fromBase64 } from '../document/embedded';
export { unpackHeights, type Levels } from '../document/packed-heights';
export { PAINTINGS, type PaintingKind } from '../document/painting';
