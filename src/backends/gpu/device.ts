import { LAYERS_PER_DRAW, SHADERS } from './sources';
import { bandsOf, MOST_WORK } from './work';

type GL = WebGL2RenderingContext;

/** How many shaders that nothing uses are kept, so that an undo or a second try compiles nothing. */
export const MOST_IDLE_SHADERS = 16;
/** For each fragment of a shader that holds no node's maths, which at most bisects a list. */
const FIXED_WORK = 500;

export interface Texture {
  readonly handle: WebGLTexture;
  readonly target: number;
  /** The width is 1 << shift. */
  readonly shift: number;
  readonly height: number;
  readonly bytes: number;
}

export type UniformValue = number | readonly number[] | Texture;
export type UniformValues = Readonly<Record<string, UniformValue>>;

export interface Shader {
  readonly handle: WebGLProgram;
  readonly uniforms: readonly { name: string; type: number; location: WebGLUniformLocation }[];
  readonly block?: WebGLBuffer;
  /** About how many operations a fragment may take. */
  readonly work?: number;
}

export interface Linking {
  readonly handle: WebGLProgram;
  readonly stages: readonly WebGLShader[];
}

/** Something that this GPU cannot do, in words for the status bar. */
export class GpuError extends Error {}

/** Where a draw writes: each texture, or some layers of one. */
export interface Target {
  readonly framebuffer: WebGLFramebuffer;
  readonly width: number;
  readonly height: number;
}

export function rendererOf(gl: GL): string {
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  return String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

/** The little of WebGL2 that the simulation needs: lists in textures, and one call for one pass. */
export class Device {
  /** Draws so far, for the benchmark. */
  passes = 0;
  /** How many layers of floats one draw can write. */
  readonly layersPerDraw: number;
  /** Shaders that were begun in the background, by their text, for `link` to take up. */
  readonly begun = new Map<string, Linking>();
  private readonly shared = new Map<string, Shader>();
  /** By their text, with the one that was given back last at the end. */
  private readonly lent = new Map<string, { readonly shader: Shader; users: number }>();
  private readonly vertexArray: WebGLVertexArrayObject;
  private workSinceFlush = 0;

  /** `mostWork` is how many operations may go to the driver at once. */
  constructor(
    readonly gl: GL,
    private readonly mostWork = MOST_WORK,
  ) {
    if (!gl.getExtension('EXT_color_buffer_float')) throw new GpuError('this GPU cannot render to float textures');
    this.layersPerDraw = this.findLayersPerDraw();
    this.vertexArray = gl.createVertexArray();
  }

  dispose(): void {
    for (const { handle } of this.shared.values()) this.gl.deleteProgram(handle);
    for (const { shader } of this.lent.values()) this.gl.deleteProgram(shader.handle);
    this.gl.deleteVertexArray(this.vertexArray);
  }

  /** A shader that is compiled once and kept. */
  fixed(fragment: string, vertex = SHADERS.cover, captured?: string[]): Shader {
    const key = captured?.join() ?? fragment;
    if (!this.shared.has(key)) this.shared.set(key, this.link(fragment, vertex, captured));
    return this.shared.get(key)!;
  }

  /** A shader that is compiled only if none with this text is in use or was lately. It must be given back. */
  borrow(fragment: string): Shader {
    const entry = this.lent.get(fragment) ?? { shader: this.link(fragment), users: 0 };
    this.lent.set(fragment, entry);
    entry.users++;
    return entry.shader;
  }

  giveBack(fragment: string): void {
    const entry = this.lent.get(fragment)!;
    entry.users--;
    this.lent.delete(fragment);
    this.lent.set(fragment, entry);
    const idle = [...this.lent].filter(([, { users }]) => users === 0);
    for (const [text, { shader }] of idle.slice(0, -MOST_IDLE_SHADERS)) {
      this.gl.deleteProgram(shader.handle);
      this.lent.delete(text);
    }
  }

  /** Whether asking for this fragment shader would compile nothing. */
  has(fragment: string): boolean {
    return this.shared.has(fragment) || this.lent.has(fragment);
  }

  /** Sets the driver to work, and does not wait for it. */
  begin(fragment: string, vertex = SHADERS.cover, captured?: string[]): Linking {
    const { gl } = this;
    const handle = gl.createProgram();
    const stages = [vertex, fragment].map((source, index) => {
      const stage = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      if (!stage) throw new GpuError('the graphics context was lost');
      gl.shaderSource(stage, source);
      gl.compileShader(stage);
      gl.attachShader(handle, stage);
      return stage;
    });
    if (captured) gl.transformFeedbackVaryings(handle, captured, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(handle);
    return { handle, stages };
  }

  link(fragment: string, vertex = SHADERS.cover, captured?: string[]): Shader {
    const { gl } = this;
    const { handle, stages } = this.begun.get(fragment) ?? this.begin(fragment, vertex, captured);
    this.begun.delete(fragment);
    const isLinked = gl.getProgramParameter(handle, gl.LINK_STATUS) === true;
    const log = isLinked
      ? ''
      : [...stages.map((stage) => gl.getShaderInfoLog(stage)), gl.getProgramInfoLog(handle)].join(' ');
    for (const stage of stages) gl.deleteShader(stage);
    if (!isLinked) {
      gl.deleteProgram(handle);
      throw new GpuError(`this GPU refused the graph's shader: ${log.trim().slice(0, 300)}`);
    }
    const uniforms = Array.from(
      { length: gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number },
      (_, index) => {
        const { name, type } = gl.getActiveUniform(handle, index)!;
        const location = gl.getUniformLocation(handle, name);
        return location ? [{ name, type, location }] : [];
      },
    );
    return { handle, uniforms: uniforms.flat() };
  }

  /** A texture for a list of `length` texels, about square unless `shift` is given. With `layers`, it is an array. */
  texture(
    format: number,
    length: number,
    layers?: number,
    shift = Math.ceil(Math.log2(Math.max(length, 4)) / 2),
  ): Texture {
    const { gl } = this;
    const height = Math.max(1, Math.ceil(length / 2 ** shift));
    if (gl.isContextLost()) throw new GpuError('the graphics context was lost');
    if (Math.max(height, 2 ** shift) > (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number)) {
      throw new GpuError("the flock or its tables do not fit this GPU's textures");
    }
    const target = layers === undefined ? gl.TEXTURE_2D : gl.TEXTURE_2D_ARRAY;
    const handle = gl.createTexture();
    gl.bindTexture(target, handle);
    if (layers === undefined) gl.texStorage2D(target, 1, format, 1 << shift, height);
    else gl.texStorage3D(target, 1, format, 1 << shift, height, layers);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    const texelBytes = format === gl.R32I || format === gl.R32F ? 4 : format === gl.RG32F ? 8 : 16;
    return { handle, target, shift, height, bytes: (height << shift) * (layers ?? 1) * texelBytes };
  }

  target(attachments: readonly { texture: Texture; layer?: number }[]): Target {
    const { gl } = this;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const points = attachments.map(({ texture, layer }, index) => {
      const point = gl.COLOR_ATTACHMENT0 + index;
      if (layer === undefined) gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, texture.handle, 0);
      else gl.framebufferTextureLayer(gl.FRAMEBUFFER, point, texture.handle, 0, layer);
      return point;
    });
    gl.drawBuffers(points);
    const isComplete = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    if (!isComplete) {
      gl.deleteFramebuffer(framebuffer);
      throw new GpuError('this GPU has no room for the flock');
    }
    return { framebuffer, width: 1 << attachments[0]!.texture.shift, height: attachments[0]!.texture.height };
  }

  /** Runs passes in a known state, whatever the viewport left behind. */
  compute(passes: () => void): void {
    const { gl } = this;
    for (const feature of [gl.BLEND, gl.DEPTH_TEST, gl.CULL_FACE, gl.SCISSOR_TEST, gl.STENCIL_TEST, gl.DITHER])
      gl.disable(feature);
    gl.colorMask(true, true, true, true);
    gl.bindVertexArray(this.vertexArray);
    try {
      passes();
    } finally {
      gl.bindVertexArray(null);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    }
  }

  use({ handle, uniforms, block }: Shader, values: UniformValues): void {
    const { gl } = this;
    gl.useProgram(handle);
    if (block) gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, block);
    let unit = 0;
    for (const { name, type, location } of uniforms) {
      const value = values[name]!;
      if (typeof value === 'number') gl.uniform1i(location, value);
      else if ('handle' in value) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(value.target, value.handle);
        gl.uniform1i(location, unit++);
      } else if (type === gl.INT_VEC3) gl.uniform3iv(location, value);
      else gl.uniform3fv(location, value);
    }
    this.passes++;
  }

  draw(shader: Shader, values: UniformValues, target: Target): void {
    const { gl } = this;
    this.use(shader, values);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
    const work = shader.work ?? FIXED_WORK;
    for (const [x, y, width, height] of bandsOf(target.width, target.height, this.mostWork / work)) {
      const added = width * height * work;
      if (this.workSinceFlush + added > this.mostWork) {
        gl.flush();
        this.workSinceFlush = 0;
      }
      this.workSinceFlush += added;
      gl.viewport(x, y, width, height);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
  }

  /** Some GPUs, such as an iPad's, have the draw buffers but not the bits a pixel to fill them all with floats, so it tries. */
  private findLayersPerDraw(): number {
    const { gl } = this;
    const { least, usual } = LAYERS_PER_DRAW;
    const most = Math.min(gl.getParameter(gl.MAX_DRAW_BUFFERS) as number, usual);
    const texture = this.texture(gl.RGBA32F, 1, usual);
    try {
      for (let layers = most; layers >= least; layers--) if (this.canWrite(texture, layers)) return layers;
    } finally {
      gl.deleteTexture(texture.handle);
    }
    throw new GpuError('this GPU cannot write two float textures in one draw, as sorting the flock needs');
  }

  private canWrite(texture: Texture, layers: number): boolean {
    try {
      const { framebuffer } = this.target(Array.from({ length: layers }, (_, layer) => ({ texture, layer })));
      this.gl.deleteFramebuffer(framebuffer);
      return true;
    } catch (error) {
      if (error instanceof GpuError) return false;
      throw error;
    }
  }
}
