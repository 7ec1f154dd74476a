import { rendererOf } from '../backends/gpu/device';
import { FlatRenderer } from '../viewport/flat/renderer';
import { GlRenderer } from '../viewport/gl/renderer';
import type { Renderer } from '../viewport/types';

export interface Graphics {
  readonly gl: WebGL2RenderingContext;
  readonly renderer: string;
  readonly isSoftware: boolean;
}

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** `undefined` where this worker has no WebGL2. */
export function openGraphics(canvas: OffscreenCanvas, attributes: WebGLContextAttributes = {}): Graphics | undefined {
  const gl = canvas.getContext('webgl2', { powerPreference: 'high-performance', ...attributes });
  if (!gl) return undefined;
  const renderer = rendererOf(gl);
  return { gl, renderer, isSoftware: SOFTWARE_RENDERERS.test(renderer) };
}

/** Multisampling is nearly free on a GPU and very slow without one, and must be chosen before the context exists. */
export function openGraphicsToDraw(canvas: OffscreenCanvas): Graphics | undefined {
  const trial = openGraphics(new OffscreenCanvas(1, 1));
  trial?.gl.getExtension('WEBGL_lose_context')?.loseContext();
  return trial && openGraphics(canvas, { alpha: false, antialias: !trial.isSoftware });
}

export function rendererFor(canvas: OffscreenCanvas, graphics: Graphics | undefined): Renderer {
  return graphics ? new GlRenderer(graphics.gl, graphics.renderer, graphics.isSoftware) : new FlatRenderer(canvas);
}
