import type { Buffer, Framebuffer2D, Regl, Texture2D } from 'regl';
// This build leaves out 10 kB of checks. The one that depends on the user's driver is made below.
import createRegl from 'regl/dist/regl.min.js';
import { clamp } from '../../geometry/clamp';
import type { CellTexture } from '../../ir/cells';

// regl knows only WebGL1. This file holds all that lets it use WebGL2, and every use of its private fields.

export function openRegl(gl: WebGL2RenderingContext): Regl {
  const builtIn: Record<string, object> = {
    oes_element_index_uint: {},
    ext_blend_minmax: {},
    angle_instanced_arrays: {
      drawArraysInstancedANGLE: gl.drawArraysInstanced.bind(gl),
      drawElementsInstancedANGLE: gl.drawElementsInstanced.bind(gl),
      vertexAttribDivisorANGLE: gl.vertexAttribDivisor.bind(gl),
    },
  };
  const getExtension = gl.getExtension.bind(gl);
  const getActiveAttrib = gl.getActiveAttrib.bind(gl);
  Object.assign(gl, {
    getExtension: (name: string): unknown => builtIn[name.toLowerCase()] ?? getExtension(name),
    getActiveAttrib(program: WebGLProgram, index: number): WebGLActiveInfo | null {
      const attribute = getActiveAttrib(program, index);
      return attribute?.name.startsWith('gl_') ? null : attribute;
    },
  });
  return createRegl({ gl: gl as unknown as WebGLRenderingContext, extensions: Object.keys(builtIn) });
}

export function contextOf(regl: Regl): WebGL2RenderingContext {
  return regl._gl as unknown as WebGL2RenderingContext;
}

/** Makes regl forget what it believes is bound, after any raw WebGL2. */
export function resume(regl: Regl): void {
  regl._refresh();
}

export function rawBuffer(buffer: Buffer): WebGLBuffer {
  return (buffer as unknown as { _buffer: { buffer: WebGLBuffer } })._buffer.buffer;
}

export function rawFramebuffer(framebuffer: Framebuffer2D): WebGLFramebuffer {
  return (framebuffer as unknown as { _framebuffer: { framebuffer: WebGLFramebuffer } })._framebuffer.framebuffer;
}

function rawTexture(texture: Texture2D): WebGLTexture {
  return (texture as unknown as { _texture: { texture: WebGLTexture } })._texture.texture;
}

/** Gives a texture four floats a texel. Half floats can be filtered on every GPU, and full ones drawn into. */
export function storeFloats(
  regl: Regl,
  texture: Texture2D,
  precision: 'half' | 'full',
  [width, height]: readonly [number, number],
  texels: Float32Array | null,
): void {
  const gl = contextOf(regl);
  gl.bindTexture(gl.TEXTURE_2D, rawTexture(texture));
  const format = precision === 'half' ? gl.RGBA16F : gl.RGBA32F;
  gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, gl.FLOAT, texels);
  resume(regl);
}

/** Gives a texture one float a texel. What it returns may be used until the next `resume`. */
export function cellTexture(
  regl: Regl,
  texture: Texture2D,
  columns: number,
  rows: number,
  isNewSize: boolean,
): CellTexture {
  const gl = contextOf(regl);
  const bind = (): void => gl.bindTexture(gl.TEXTURE_2D, rawTexture(texture));
  bind();
  if (isNewSize) gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, columns, rows, 0, gl.RED, gl.FLOAT, null);
  return {
    bind,
    upload: (values) => gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, columns, rows, gl.RED, gl.FLOAT, values),
  };
}

/** Somewhere to draw, whose colour and depth can both be read as textures. */
export class RenderTarget {
  readonly colour: Texture2D;
  readonly depth: Texture2D;
  readonly framebuffer: Framebuffer2D;
  private size = '';

  constructor(private readonly regl: Regl) {
    this.colour = regl.texture({ radius: 1, min: 'linear', mag: 'linear' });
    this.depth = regl.texture({ radius: 1 });
    this.framebuffer = regl.framebuffer({ color: this.colour, depthStencil: false });
  }

  resize(wantedWidth: number, wantedHeight: number): void {
    const { regl } = this;
    const gl = contextOf(regl);
    const fit = (pixels: number): number => clamp(Math.ceil(pixels), 1, regl.limits.maxTextureSize);
    const width = fit(wantedWidth);
    const height = fit(wantedHeight);
    if (this.size === `${width} ${height}`) return;
    this.size = `${width} ${height}`;
    const attachDepth = (texture: WebGLTexture | null): void => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, rawFramebuffer(this.framebuffer));
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
    };
    attachDepth(null);
    this.framebuffer.resize(width, height);
    gl.bindTexture(gl.TEXTURE_2D, rawTexture(this.depth));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT24, width, height, 0, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT, null);
    attachDepth(rawTexture(this.depth));
    resume(regl);
  }
}

/** Runs something that links programs, and throws if one fails. The GPU back end links in the background, so only for that long. */
export function withLinksChecked<Result>(regl: Regl, work: () => Result): Result {
  const gl = contextOf(regl);
  const linkProgram = gl.linkProgram.bind(gl);
  gl.linkProgram = (program): void => {
    linkProgram(program);
    if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return;
    const logs = gl.getAttachedShaders(program)?.map((shader) => gl.getShaderInfoLog(shader)) ?? [];
    throw new Error(`A shader of the viewport does not compile. ${[...logs, gl.getProgramInfoLog(program)].join(' ')}`);
  };
  try {
    return work();
  } finally {
    gl.linkProgram = linkProgram;
  }
}
