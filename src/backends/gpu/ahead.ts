import type { Backend } from '../../ir/executor';
import type { Instances } from '../../ir/instances';
import type { Program } from '../../ir/plan';
import type { Device } from './device';
import { fieldListings, passShaders } from './glsl';
import type { GpuBackend } from './gpu';
import { SHADERS } from './sources';

/** Work that the driver does while frames go on. */
export interface Pending {
  /** It never waits. */
  isDone(): boolean;
  dispose(): void;
}

/** A GPU that can be made ready for a program ahead of loading it. */
export interface GpuAhead {
  readonly backend: Backend;
  /** Whether loading the program would compile none of its kernels. */
  hasCompiled(program: Program): boolean;
  /** Starts on the program's shaders. Nothing, where the driver cannot compile in the background. */
  compile(program: Program): Pending | undefined;
  /** Has the instances written as they are for drawing, and throws them away. */
  capture(instances: Instances): void;
  /** All that the GPU has been given so far. */
  fence(): Pending;
}

/** Which of them a program needs shows only as it runs, and they are small. */
const FIXED_FRAGMENTS = Object.values(SHADERS)
  .flat()
  .filter((source) => /\bout\b/.test(source) && !source.includes('gl_Position'));

export function gpuAhead(backend: GpuBackend): GpuAhead {
  const { device } = backend;
  return {
    backend,
    hasCompiled: (program) => kernelsOf(device, program).every((source) => device.has(source)),
    compile: (program) => compileInBackground(device, kernelsOf(device, program)),
    capture: (instances) => capture(device.gl, instances),
    fence: () => fenceOf(device.gl),
  };
}

function kernelsOf({ layersPerDraw }: Device, program: Program): string[] {
  const passes = program.passes.flatMap((pass) => passShaders(program, pass, [], layersPerDraw));
  return [...passes, ...fieldListings(program)].map(({ source }) => source);
}

function compileInBackground(device: Device, kernels: readonly string[]): Pending | undefined {
  const { gl, begun } = device;
  const parallel = gl.getExtension('KHR_parallel_shader_compile');
  if (!parallel) return undefined;
  let unfinished = [...new Set([...kernels, ...FIXED_FRAGMENTS])].filter((source) => !device.has(source));
  for (const source of unfinished) if (!begun.has(source)) begun.set(source, device.begin(source));
  gl.flush();
  return {
    isDone() {
      unfinished = unfinished.filter((source) => {
        const linking = begun.get(source);
        return linking && gl.getProgramParameter(linking.handle, parallel.COMPLETION_STATUS_KHR) === false;
      });
      return unfinished.length === 0;
    },
    dispose() {
      for (const source of kernels) {
        const linking = begun.get(source);
        begun.delete(source);
        // ANGLE finishes a link before it deletes the program. One that is merely dropped is collected later.
        if (!linking || !gl.getProgramParameter(linking.handle, parallel.COMPLETION_STATUS_KHR)) continue;
        for (const stage of linking.stages) gl.deleteShader(stage);
        gl.deleteProgram(linking.handle);
      }
    },
  };
}

function capture(gl: WebGL2RenderingContext, instances: Instances): void {
  const handle = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, handle);
  gl.bufferData(gl.ARRAY_BUFFER, instances.count * instances.stride * 4, gl.STREAM_COPY);
  gl.bindBuffer(gl.ARRAY_BUFFER, null);
  instances.writeTo({ handle, upload: () => {} });
  gl.deleteBuffer(handle);
}

function fenceOf(gl: WebGL2RenderingContext): Pending {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  return {
    isDone: () => !fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED,
    dispose: () => gl.deleteSync(fence),
  };
}
