import type { Framebuffer2D, Regl, Texture2D } from 'regl';
import { STRIDE } from '../../ir/instances';
import { contextOf, rawFramebuffer, resume, storeFloats } from './adapter';
import type { Draw } from './commands';
import { Fences } from './fences';
import type { InstanceVertices } from './instances';

const ROWS = 1024;
const COLUMNS = STRIDE.plain / 4;

/** Reads a thousand of a flock's instances back behind a fence, so that no frame waits. They are always the same ids. */
export class InstanceSampler {
  latest = { floats: new Float32Array(), time: 0, fills: -1 };
  private readonly framebuffer: Framebuffer2D;
  private readonly texture: Texture2D;
  private readonly fences: Fences;
  private asked: { pixels: WebGLBuffer; time: number; fills: number } | undefined;

  constructor(
    private readonly regl: Regl,
    private readonly scatter: Draw,
  ) {
    const texture = (this.texture = regl.texture({ width: COLUMNS, height: ROWS }));
    this.framebuffer = regl.framebuffer({ color: texture, depthStencil: false });
    storeFloats(regl, texture, 'full', [COLUMNS, ROWS], null);
    this.fences = new Fences(contextOf(regl));
  }

  /** Collects the last answer if it has come, and asks again if the flock has moved since. */
  poll(flock: InstanceVertices, time: number): void {
    const { regl, framebuffer, asked } = this;
    const gl = contextOf(regl);
    if (this.fences.pending() > 0) return;
    if (asked) {
      this.latest = { floats: new Float32Array(ROWS * STRIDE.plain), time: asked.time, fills: asked.fills };
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, asked.pixels);
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, this.latest.floats);
      gl.deleteBuffer(asked.pixels);
      this.asked = undefined;
    }
    if (this.latest.fills === flock.fills) return;

    const { count, asPoints } = flock;
    const everyNth = 2 ** Math.ceil(Math.log2(Math.max(count / ROWS, 1)));
    // A float target is cleared without clamping, so rows that no agent fills get the id of an absent one.
    gl.bindFramebuffer(gl.FRAMEBUFFER, rawFramebuffer(framebuffer));
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, -1]);
    resume(regl);
    this.scatter({ ...asPoints, framebuffer, count, instances: COLUMNS, everyNth, rows: ROWS });
    this.asked = { pixels: gl.createBuffer(), time, fills: flock.fills };
    gl.bindFramebuffer(gl.FRAMEBUFFER, rawFramebuffer(framebuffer));
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, this.asked.pixels);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, ROWS * STRIDE.plain * 4, gl.STREAM_READ);
    gl.readPixels(0, 0, COLUMNS, ROWS, gl.RGBA, gl.FLOAT, 0);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    this.fences.mark();
    resume(regl);
  }

  destroy(): void {
    contextOf(this.regl).deleteBuffer(this.asked?.pixels ?? null);
    this.framebuffer.destroy();
    this.texture.destroy();
  }
}
