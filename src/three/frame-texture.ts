import { BufferAttribute, BufferGeometry, DataTexture, FloatType, RGBAFormat, type Material } from 'three';
import type { Figure } from './figures';

/** In texels. WebGL2 promises this much. */
const WIDTH = 2048;

const DECLARATIONS = `
uniform highp sampler2D agentFrames;
// The vertices in a frame, the last frame, and the texel at which the normals start.
uniform highp ivec3 agentLayout;
attribute vec3 playing;
attribute vec4 paint;

vec3 inFrame(int start, int frame) {
  int at = start + min(frame, agentLayout.y) * agentLayout.x + gl_VertexID;
  int width = textureSize(agentFrames, 0).x;
  return texelFetch(agentFrames, ivec2(at % width, at / width), 0).xyz;
}

vec3 between(int start, float frame) {
  return mix(inFrame(start, int(frame)), inFrame(start, int(frame) + 1), fract(frame));
}

vec3 played(int start) {
  return mix(between(start, playing.y), between(start, playing.x), playing.z);
}
`;

const AFTER = {
  common: DECLARATIONS,
  begin_vertex: 'transformed = played(0);',
  beginnormal_vertex: 'if (agentLayout.z > 0) objectNormal = played(agentLayout.z);',
  color_vertex: 'vColor.rgb = mix(vColor.rgb, paint.rgb, paint.a);',
};

function normalsOf(positions: Float32Array, indices: Uint32Array): Float32Array {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices, 1)).computeVertexNormals();
  return geometry.getAttribute('normal').array as Float32Array;
}

/** Every frame of a figure, on the GPU, so that each instance can be at its own. */
export class FrameTexture extends DataTexture {
  private readonly layout: Int32Array;

  constructor({ frames, positions, indices, parts }: Figure) {
    const vertices = positions.length / 3;
    const isSmooth = parts.some(({ isFlat }) => !isFlat);
    const lists = isSmooth ? [...frames, ...frames.map((frame) => normalsOf(frame, indices))] : frames;
    const texels = lists.length * vertices;
    const width = WIDTH * Math.ceil(Math.sqrt(texels + 1) / WIDTH);
    const height = Math.ceil((texels + 1) / width);
    const floats = new Float32Array(width * height * 4);
    lists.forEach((list, index) => {
      for (let at = 0; at < list.length; at++) floats[index * vertices * 4 + at + Math.floor(at / 3)] = list[at]!;
    });
    super(floats, width, height, RGBAFormat, FloatType);
    this.layout = Int32Array.of(vertices, frames.length - 1, isSmooth ? texels / 2 : 0);
    this.needsUpdate = true;
  }

  /** Makes one of three's own materials take its vertices from here. */
  animate<Given extends Material>(material: Given): Given {
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, { agentFrames: { value: this }, agentLayout: { value: this.layout } });
      for (const [name, code] of Object.entries(AFTER))
        shader.vertexShader = shader.vertexShader.replace(`#include <${name}>`, `$&\n${code}`);
    };
    return material;
  }
}
