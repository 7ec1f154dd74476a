import { gpuBackend } from '../backends/gpu/gpu';
import { fail } from '../document/problems';
import type { Backend } from '../ir/executor';
import type { Guard } from './population';

type GL = WebGL2RenderingContext;

const FEATURES = [
  'BLEND',
  'DEPTH_TEST',
  'CULL_FACE',
  'SCISSOR_TEST',
  'STENCIL_TEST',
  'DITHER',
  'RASTERIZER_DISCARD',
] as const;
/** Each with the value that the simulation relies on. */
const PIXEL_STORE = {
  UNPACK_FLIP_Y_WEBGL: 0,
  UNPACK_PREMULTIPLY_ALPHA_WEBGL: 0,
  UNPACK_ALIGNMENT: 4,
  UNPACK_ROW_LENGTH: 0,
  UNPACK_IMAGE_HEIGHT: 0,
  UNPACK_SKIP_PIXELS: 0,
  UNPACK_SKIP_ROWS: 0,
  UNPACK_SKIP_IMAGES: 0,
  PACK_ALIGNMENT: 4,
  PACK_ROW_LENGTH: 0,
  PACK_SKIP_PIXELS: 0,
  PACK_SKIP_ROWS: 0,
} as const;

/** The GPU back end on a context that belongs to someone else. All work on it goes through `guard`. */
export function shareContext(gl: GL): { backend: Backend; guard: Guard; release: () => void } {
  if (!gl?.texStorage3D) fail('bad-value', 'The option "gl" should be a WebGL2 context. Leave it out to use the CPU.');
  const units = gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) as number;
  let isInside = false;
  const guard: Guard = (work) => {
    if (isInside || gl.isContextLost()) return work();
    const undo = takeOver(gl, units);
    isInside = true;
    try {
      return work();
    } finally {
      isInside = false;
      for (const step of undo.reverse()) step();
    }
  };
  const backend = guard(() => gpuBackend(gl));
  return { backend, guard, release: () => backend.device.dispose() };
}

/** Clears whatever would upset the simulation. Returns what puts everything back, to be run from the last. */
function takeOver(gl: GL, units: number): (() => void)[] {
  const undo: (() => void)[] = [];
  const keep = <T>(name: number, set: (value: T) => void, ...neutral: [T?]): void => {
    const value = gl.getParameter(name) as T;
    undo.push(() => set(value));
    if (neutral.length > 0) set(neutral[0] as T);
  };
  type Buffer = WebGLBuffer | null;

  for (const name of FEATURES)
    keep<boolean>(gl[name], (isOn) => (isOn ? gl.enable(gl[name]) : gl.disable(gl[name])), false);
  for (const [name, neutral] of Object.entries(PIXEL_STORE) as [keyof typeof PIXEL_STORE, number][])
    keep<number>(gl[name], (value) => gl.pixelStorei(gl[name], value), neutral);
  keep<[boolean, boolean, boolean, boolean]>(gl.COLOR_WRITEMASK, (mask) => gl.colorMask(...mask));
  keep<Int32Array>(gl.VIEWPORT, ([x, y, width, height]) => gl.viewport(x!, y!, width!, height!));
  keep<Int32Array>(gl.SCISSOR_BOX, ([x, y, width, height]) => gl.scissor(x!, y!, width!, height!));
  keep<WebGLProgram>(gl.CURRENT_PROGRAM, (program) => gl.useProgram(program));
  keep<WebGLVertexArrayObject>(gl.VERTEX_ARRAY_BINDING, (array) => gl.bindVertexArray(array));
  keep<WebGLFramebuffer>(gl.DRAW_FRAMEBUFFER_BINDING, (target) => gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target));
  keep<WebGLFramebuffer>(gl.READ_FRAMEBUFFER_BINDING, (source) => gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source));
  keep<Buffer>(gl.PIXEL_PACK_BUFFER_BINDING, (buffer) => gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer), null);
  keep<Buffer>(gl.PIXEL_UNPACK_BUFFER_BINDING, (buffer) => gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer), null);

  // Binding a block also changes the general binding, so that is put back after it.
  keep<Buffer>(gl.UNIFORM_BUFFER_BINDING, (buffer) => gl.bindBuffer(gl.UNIFORM_BUFFER, buffer));
  const block = gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 0) as Buffer;
  const [start, size] = [gl.UNIFORM_BUFFER_START, gl.UNIFORM_BUFFER_SIZE].map((name) =>
    block ? (gl.getIndexedParameter(name, 0) as number) : 0,
  );
  if (size) undo.push(() => gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, block, start!, size));
  else undo.push(() => gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, block));

  keep<number>(gl.ACTIVE_TEXTURE, (unit) => gl.activeTexture(unit));
  for (let unit = units - 1; unit >= 0; unit--) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    keep<WebGLSampler | null>(gl.SAMPLER_BINDING, (sampler) => gl.bindSampler(unit, sampler), null);
    keep<WebGLTexture>(gl.TEXTURE_BINDING_2D, (texture) => gl.bindTexture(gl.TEXTURE_2D, texture));
    keep<WebGLTexture>(gl.TEXTURE_BINDING_2D_ARRAY, (texture) => gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture));
    undo.push(() => gl.activeTexture(gl.TEXTURE0 + unit));
  }
  return undo;
}
