import { vec3 } from 'gl-matrix';
import type { AttributeConfig, Buffer, DrawCommand, DrawConfig, Elements, Framebuffer2D, Regl } from 'regl';
import { HORIZON } from '../camera';
import { withLinksChecked } from './adapter';

const SOURCES = import.meta.glob<string>('../../../shaders/view/*.glsl', {
  eager: true,
  query: '?raw',
  import: 'default',
});

export const SUN = vec3.normalize([0, 0, 0], [-0.76, 0.54, 0.3]) as [number, number, number];

const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
const vec3 SUN = vec3(${SUN.join(', ')});
const float HORIZON = ${HORIZON.toFixed(1)};
`;

function source(files: readonly string[]): string {
  return HEADER + ['common', ...files].map((name) => SOURCES[`../../../shaders/view/${name}.glsl`]).join('\n');
}

/** How many floats each attribute takes, in order. */
export type VertexLayout = Readonly<Record<string, number>>;

export function floatsIn(layout: VertexLayout): number {
  return Object.values(layout).reduce((sum, size) => sum + size, 0);
}

export function attributesOf(buffer: Buffer, layout: VertexLayout, divisor = 0): Record<string, AttributeConfig> {
  const stride = floatsIn(layout) * 4;
  let end = 0;
  return Object.fromEntries(
    Object.entries(layout).map(([name, size]) => [
      name,
      { buffer, size, stride, divisor, offset: (end += size * 4) - size * 4 },
    ]),
  );
}

/** A list of vertices or instances on the GPU. */
export class Vertices {
  readonly buffer: Buffer;
  readonly attributes: Record<string, AttributeConfig>;
  count = 0;

  constructor(
    regl: Regl,
    private readonly layout: VertexLayout,
    divisor = 0,
  ) {
    this.buffer = regl.buffer({ type: 'float', length: 0 });
    this.attributes = attributesOf(this.buffer, layout, divisor);
  }

  fill(floats: Float32Array | readonly number[]): this {
    this.count = floats.length / floatsIn(this.layout);
    if (this.count > 0) this.buffer(floats instanceof Float32Array ? floats : new Float32Array(floats));
    return this;
  }
}

/** The uniforms and attributes of a draw by their names in its shaders, and what it draws. */
export type Values = Readonly<Record<string, unknown>> & {
  readonly framebuffer: Framebuffer2D | null;
  readonly count?: number;
  readonly instances?: number;
  readonly elements?: Elements;
  readonly isMirrored?: boolean;
};

export type Draw = (values: Values) => void;

/** For colours that are already multiplied by their opacity. */
export const SEE_THROUGH: DrawConfig = {
  blend: { enable: true, func: { src: 'one', dst: 'one minus src alpha' } },
  depth: { mask: false, func: '<=' },
};

/**
 * A draw made of files in shaders/view. Whatever the shaders declare is taken from the values of the same name.
 * It is compiled when first used, so a scene pays only for what it shows.
 */
export function command(
  regl: Regl,
  vertex: readonly string[],
  fragment: readonly string[],
  config: DrawConfig = {},
): Draw {
  let draw: DrawCommand | undefined;
  const vert = source(vertex);
  const frag = source(fragment);
  const given = (name: string): [string, unknown] => [name, (_: unknown, values: Values) => values[name]];
  const declared = (text: string, pattern: RegExp): Record<string, unknown> =>
    Object.fromEntries([...text.matchAll(pattern)].map(([, name]) => given(name!)));
  return (values) => {
    if (values.count === 0 || values.instances === 0) return;
    // A draw is instanced or indexed always or never, so its first values tell which.
    const settings = ['framebuffer', 'count', ...['instances', 'elements'].filter((name) => name in values)];
    draw ??= withLinksChecked(regl, () =>
      regl({
        vert,
        frag,
        attributes: declared(vert, /^in \w+ (\w+);/gm),
        uniforms: declared(vert + frag, /^uniform \w+ (\w+);/gm),
        frontFace: (_, { isMirrored }: Values) => (isMirrored ? 'cw' : 'ccw'),
        ...Object.fromEntries(settings.map(given)),
        ...config,
      } as DrawConfig),
    );
    draw(values);
  };
}

/** Two triangles from −1 to 1. */
export function square(regl: Regl): { corner: Buffer; count: number } {
  return { corner: regl.buffer([-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1]), count: 6 };
}
