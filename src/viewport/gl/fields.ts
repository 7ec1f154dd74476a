import { mat4 } from 'gl-matrix';
import type { Regl, Texture2D } from 'regl';
import { rgb } from '../../document/colour';
import type { Lens } from '../camera';
import { FIELD_OPACITY, type DrawnField } from '../types';
import { cellTexture } from './adapter';
import { command, SEE_THROUGH, square, type Draw, type Values } from './commands';

/** Draws fields on the ground. Each has a texture of its own, which a field on the GPU is copied into with no read-back. */
export class FieldRenderer {
  private fields: readonly DrawnField[] = [];
  private readonly textures: { texture: Texture2D; size: string }[] = [];
  private readonly square: Partial<Values>;
  private readonly wash: Draw;

  constructor(private readonly regl: Regl) {
    this.square = square(regl);
    this.wash = command(regl, ['cover.vert'], ['field.frag'], { ...SEE_THROUGH, depth: { enable: false } });
  }

  set(fields: readonly DrawnField[]): void {
    const { regl, textures } = this;
    for (const { texture } of textures.splice(fields.length)) texture.destroy();
    fields.forEach(({ image }, index) => {
      const kept = (textures[index] ??= { texture: regl.texture({ radius: 1 }), size: '' });
      const size = `${image.columns} ${image.rows}`;
      image.writeTo(cellTexture(regl, kept.texture, image.columns, image.rows, size !== kept.size));
      kept.size = size;
    });
    this.fields = fields;
  }

  draw(values: Values, { inverse, eye }: Lens, hasGround: boolean): void {
    if (this.fields.length === 0) return;
    // Places round the eye keep more of their digits.
    const toEye = mat4.fromTranslation(new Float64Array(16), [-eye[0], -eye[1], -eye[2]]);
    const unprojection = Float32Array.from(mat4.multiply(toEye, toEye, inverse));
    const shared = { ...values, ...this.square, unprojection, hasGround: +hasGround, opacity: FIELD_OPACITY };
    this.fields.forEach(({ colour, low, high }, index) =>
      this.wash({ ...shared, cells: this.textures[index]!.texture, colour: rgb(colour), range: [low, high] }),
    );
  }
}
