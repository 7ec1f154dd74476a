import type { CellImage, Cells, CellTexture } from '../../ir/cells';
import { GpuError, type Device, type Shader, type Target, type Texture, type UniformValues } from './device';
import { caughtUp, release, resetUnpacking } from './layers';

interface Side {
  readonly texture: Texture;
  readonly target: Target;
}

/** Up to four planes of a field, as the lanes of a texel for each cell. A draw fills the spare one of two textures. */
export class CellTextures implements CellImage {
  private present: Side;
  private spare: Side;
  private readonly lanes: number;

  constructor(
    private readonly device: Device,
    readonly columns: number,
    readonly rows: number,
    private readonly planes: number,
  ) {
    const { gl } = device;
    const shift = Math.ceil(Math.log2(columns));
    const side = (): Side => {
      const texture = device.texture([gl.R32F, gl.RG32F][planes - 1] ?? gl.RGBA32F, rows << shift, undefined, shift);
      return { texture, target: { ...device.target([{ texture }]), width: columns } };
    };
    this.lanes = planes > 2 ? 4 : planes;
    this.present = side();
    this.spare = side();
  }

  get texture(): Texture {
    return this.present.texture;
  }

  get bytes(): number {
    return this.texture.bytes * 2;
  }

  draw(shader: Shader, values: UniformValues): void {
    this.device.draw(shader, values, this.spare.target);
  }

  /** Makes what was just drawn the cells. */
  swap(): void {
    const before = this.present;
    this.present = this.spare;
    this.spare = before;
  }

  upload({ floats }: Cells): void {
    const { columns, rows, lanes } = this;
    const { gl } = this.device;
    const count = columns * rows;
    const texels = new Float32Array(count * lanes);
    for (let plane = 0; plane < this.planes; plane++)
      for (let cell = 0; cell < count; cell++) texels[cell * lanes + plane] = floats[plane * count + cell]!;
    gl.bindTexture(gl.TEXTURE_2D, this.texture.handle);
    resetUnpacking(gl);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, columns, rows, [gl.RED, gl.RG][lanes - 1] ?? gl.RGBA, gl.FLOAT, texels);
  }

  writeTo(texture: CellTexture): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.present.target.framebuffer);
    texture.bind();
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, this.columns, this.rows);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  download(): Cells {
    const texels = new Float32Array(this.columns * this.rows * 4);
    this.readInto(texels);
    return this.cellsIn(texels);
  }

  /** The cells as they are now, once the GPU has got that far. */
  async downloadLater(): Promise<Cells> {
    const { gl } = this.device;
    const texels = new Float32Array(this.columns * this.rows * 4);
    const pixels = gl.createBuffer();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, pixels);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, texels.byteLength, gl.STREAM_READ);
    this.readInto(0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    await caughtUp(gl);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, pixels);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, texels);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.deleteBuffer(pixels);
    return this.cellsIn(texels);
  }

  /** Returns once everything drawn into it is done. */
  wait(): void {
    this.readInto(new Float32Array(4), 1, 1);
  }

  dispose(): void {
    for (const { texture, target } of [this.present, this.spare]) release(this.device.gl, [texture], [target]);
  }

  /** Into an array, or at an offset in the bound buffer. */
  private readInto(place: Float32Array | number, columns = this.columns, rows = this.rows): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.present.target.framebuffer);
    gl.readPixels(0, 0, columns, rows, gl.RGBA, gl.FLOAT, place as number);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  private cellsIn(texels: Float32Array): Cells {
    if (this.device.gl.isContextLost()) throw new GpuError('the graphics context was lost');
    const { columns, rows } = this;
    const count = columns * rows;
    const floats = new Float32Array(count * this.planes);
    for (let plane = 0; plane < this.planes; plane++)
      for (let cell = 0; cell < count; cell++) floats[plane * count + cell] = texels[cell * 4 + plane]!;
    return { columns, rows, floats };
  }
}
