import { GpuError, type Device, type Target, type Texture } from './device';

const FENCE_MILLISECONDS = 2;
/** Larger layers are fetched one at a time, with frames between them. */
const BYTES_AT_ONCE = 2 ** 20;

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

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
    const { layersPerDraw } = device;
    const texture = (this.texture = device.texture(device.gl.RGBA32F, count, layerCount));
    const attachments = Array.from({ length: layerCount }, (_, layer) => ({ texture, layer }));
    this.targets = Array.from({ length: Math.ceil(layerCount / layersPerDraw) }, (_, draw) =>
      device.target(attachments.slice(draw * layersPerDraw, (draw + 1) * layersPerDraw)),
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
    this.readEach((layer) => {
      gl.readPixels(0, 0, 1 << shift, height, gl.RGBA, gl.FLOAT, texels);
      this.interleave(texels, layer, rows);
    });
    return rows;
  }

  /** The rows as they are now, once the GPU has got that far. Nothing waits for it, and it may go on drawing. */
  async downloadLater(): Promise<Float32Array> {
    const { gl } = this.device;
    const { shift, height, bytes } = this.texture;
    const layerBytes = bytes / this.layerCount;
    const pixels = gl.createBuffer();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, pixels);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, bytes, gl.STREAM_READ);
    this.readEach((layer) => gl.readPixels(0, 0, 1 << shift, height, gl.RGBA, gl.FLOAT, layer * layerBytes));
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    await caughtUp(gl);

    const texels = new Float32Array(layerBytes / 4);
    const rows = new Float32Array(this.count * this.layerCount * 4);
    for (let layer = 0; layer < this.layerCount; layer++) {
      if (layerBytes > BYTES_AT_ONCE) await pause(0);
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, pixels);
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, layer * layerBytes, texels);
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
      this.interleave(texels, layer, rows);
    }
    gl.deleteBuffer(pixels);
    if (gl.isContextLost()) throw new GpuError('the graphics context was lost');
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

  /** Makes each layer in turn the one that `readPixels` reads. */
  private readEach(read: (layer: number) => void): void {
    const { gl, layersPerDraw } = this.device;
    for (let layer = 0; layer < this.layerCount; layer++) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, this.targets[Math.floor(layer / layersPerDraw)]!.framebuffer);
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + (layer % layersPerDraw));
      read(layer);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  private interleave(texels: Float32Array, layer: number, rows: Float32Array): void {
    for (let at = 0; at < this.count * 4; at++) rows[this.indexInRows(at, layer)] = texels[at]!;
  }

  private indexInRows(at: number, layer: number): number {
    return ((at >> 2) * this.layerCount + layer) * 4 + (at & 3);
  }
}

/** Resolves once the GPU has done all that it has been given so far. */
export async function caughtUp(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await pause(FENCE_MILLISECONDS);
  gl.deleteSync(fence);
}

export function resetUnpacking(gl: WebGL2RenderingContext): void {
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
}

export function release(gl: WebGL2RenderingContext, textures: readonly Texture[], targets: readonly Target[]): void {
  for (const target of targets) gl.deleteFramebuffer(target.framebuffer);
  for (const texture of textures) gl.deleteTexture(texture.handle);
}
