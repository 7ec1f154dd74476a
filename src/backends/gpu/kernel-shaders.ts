import { GpuError, type Device, type Shader } from './device';
import type { KernelText } from './glsl';

interface Loaded {
  readonly text: KernelText;
  readonly shader: Shader & { readonly block: WebGLBuffer; work: number };
  readonly fill: (uniforms: Int32Array) => Int32Array;
  /** The population that it runs for. A field's kernel has none. */
  readonly population: number | undefined;
}

/** The shaders of one program's kernels, each with a uniform block of its own. */
export class KernelShaders {
  private readonly loaded: Loaded[] = [];

  constructor(
    private readonly device: Device,
    private readonly mostPairs: number,
  ) {}

  /** The shader takes its uniforms by the names that the whole program has for them. */
  load(text: KernelText, population?: number): Shader {
    const { gl } = this.device;
    const { source, parameters, programNames } = text;
    if (parameters.size * 4 > (gl.getParameter(gl.MAX_UNIFORM_BLOCK_SIZE) as number))
      throw new GpuError('the graph has more values than this GPU can hold');
    const { handle, uniforms } = this.device.borrow(source);
    const renamed = uniforms.map((uniform) => ({
      ...uniform,
      name: uniform.name.replace(/^\w+/, (name) => programNames.get(name) ?? name),
    }));
    const shader = { handle, uniforms: renamed, block: gl.createBuffer(), work: 0 };
    this.loaded.push({ text, shader, fill: parameters.filler(), population });
    return shader;
  }

  /** `counts` are those of the populations. */
  beginStep(uniforms: Int32Array, counts: readonly number[]): void {
    const { gl } = this.device;
    for (const { text, shader, fill, population } of this.loaded) {
      gl.bindBuffer(gl.UNIFORM_BUFFER, shader.block);
      gl.bufferData(gl.UNIFORM_BUFFER, fill(uniforms), gl.DYNAMIC_DRAW);
      // Only the GPU knows how close the agents are, so they count as being as close as a step may have them.
      const mostNeighbours = this.mostPairs / Math.max(counts[population ?? -1] ?? 1, 1);
      shader.work = text.work((searched) => Math.min(counts[searched]!, mostNeighbours));
    }
  }

  dispose(): void {
    for (const { text, shader } of this.loaded.splice(0)) {
      this.device.giveBack(text.source);
      this.device.gl.deleteBuffer(shader.block);
    }
  }
}
