import { WebGLRenderer, type DataTexture } from 'three';
import { GPUComputationRenderer } from 'three/addons/misc/GPUComputationRenderer.js';
import type { Contender, Workload } from '../workload';
import { rulesGlsl } from './rules-glsl';

/** The method of three.js's birds: every agent reads every other. The count must be a square. */
export function threeAllPairs({ count, side, start }: Workload): Contender {
  const width = Math.sqrt(count);
  const renderer = new WebGLRenderer({ canvas: new OffscreenCanvas(1, 1) });
  const compute = new GPUComputationRenderer(width, width, renderer);
  const textureOf = (vectors: Float32Array): DataTexture => {
    const texture = compute.createTexture();
    for (let id = 0; id < count; id++)
      (texture.image.data as Float32Array).set(vectors.subarray(id * 3, id * 3 + 3), id * 4);
    return texture;
  };
  const own = `
    vec3 position = texelFetch(positions, ivec2(gl_FragCoord.xy), 0).xyz;
    vec3 velocity = texelFetch(speeds, ivec2(gl_FragCoord.xy), 0).xyz;`;
  const speeds = compute.addVariable(
    'speeds',
    `${rulesGlsl(side)}
    void main() {${own}
      for (int y = 0; y < ${width}; y++) for (int x = 0; x < ${width}; x++) {
        vec3 offset = texelFetch(positions, ivec2(x, y), 0).xyz - position;
        float squared = dot(offset, offset);
        if (squared < RADIUS * RADIUS && squared > 0.0) meet(offset, squared, texelFetch(speeds, ivec2(x, y), 0).xyz);
      }
      velocity = steered(velocity);
      move(position, velocity);
      gl_FragColor = vec4(velocity, 0.0);
    }`,
    textureOf(start.velocities),
  );
  // As in three.js's example, positions follow the velocities of the step before.
  const positions = compute.addVariable(
    'positions',
    `${rulesGlsl(side)} void main() {${own} move(position, velocity); gl_FragColor = vec4(position, 0.0); }`,
    textureOf(start.positions),
  );
  for (const variable of [speeds, positions]) compute.setVariableDependencies(variable, [speeds, positions]);
  const failure = compute.init();
  if (failure !== null) throw new Error(failure);

  const read = (texels: number): Float32Array => {
    const pixels = new Float32Array(texels * texels * 4);
    renderer.readRenderTargetPixels(compute.getCurrentRenderTarget(speeds), 0, 0, texels, texels, pixels);
    return pixels;
  };
  return {
    step: () => compute.compute(),
    finish: () => void read(1),
    velocities: () => read(width).filter((_, index) => index % 4 !== 3),
    dispose() {
      compute.dispose();
      renderer.dispose();
    },
  };
}
