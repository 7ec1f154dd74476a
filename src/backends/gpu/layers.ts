import type { Device, Target, Texture } from './device';
import { LAYERS_PER_DRAW } from './glsl';

/** Rows of floats in an array texture: a texel for each row, and a layer for each four columns. */
export class Layers {
  readonly texture: Texture;
  /** One for each draw that it takes to write every layer. */
  readonly targets: readonly Target[];

  constructor(
    private readonly device: Device,
    private readonly count: number,
    readonly layerCount: number,
  ) {
    const texture = (this.texture = device.texture(device.gl.RGBA32F, count, layerCount));
    const attachments = Array.from({ length: layerCount }, (_, layer) => ({ texture, layer }));
    this.targets = Array.from({ length: Math.ceil(layerCount / LAYERS_PER_DRAW) }, (_, draw) =>
      device.target(attachments.slice(draw * LAYERS_PER_DRAW, (draw + 1) * LAYERS_PER_DRAW)),
    );
  }

  upload(rows: Float32Array): void {
    const { gl } = this.device;
    const { handle, shift, height } = this.texture;
    const texels = new Float32Array((height << shift) * 4);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, handle);
    resetUnpacking(gl);
    for (let layer = 0; layer < this.layerCount; layer++) {
      for (let at = 0; at < this.count * 4; at++) texels[at] = rows[this.indexInRows(at, layer)]!;
      gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, layer, 1 << shift, height, 1, gl.RGBA, gl.FLOAT, texels);
    }
  }

  download(): Float32Array {
    const { gl } = this.device;
    const { shift, height } = this.texture;
    const texels = new Float32Array((height << shift) * 4);
    const rows = new Float32Array(this.count * this.layerCount * 4);
    for (let layer = 0; layer < this.layerCount; layer++) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.targets[Math.floor(layer / LAYERS_PER_DRAW)]!.framebuffer);
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + (layer % LAYERS_PER_DRAW));
      gl.readPixels(0, 0, 1 << shift, height, gl.RGBA, gl.FLOAT, texels);
      for (let at = 0; at < this.count * 4; at++) rows[this.indexInRows(at, layer)] = texels[at]!;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    return rows;
  }

  /** Returns once everything drawn into it is done. Unlike `gl.finish`, a read really waits. */
  wait(): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.targets[0]!.framebuffer);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, new Float32Array(4));
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  dispose(): void {
    release(this.device.gl, [this.texture], this.targets);
  }

  private indexInRows(at: number, layer: number): number {
    return ((at >> 2) * this.layerCount + layer) * 4 + (at & 3);
  }
}

export function resetUnpacking(gl: WebGL2RenderingContext): void {
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
}

export function release(gl: WebGL2RenderingContext, textures: readonly Texture[], targets: readonly Target[]): void {
  for (const target of targets) gl.deleteFramebuffer(target.framebuffer);
  for (const texture of textures) gl.deleteTexture(texture.handle);
}
