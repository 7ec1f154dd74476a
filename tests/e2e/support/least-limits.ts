// oxlint-disable typescript/unbound-method -- Patched methods are called with their own `this`.

/**
 * A worker's prelude. The context claims the least that WebGL2 allows, with one extension, and refuses what goes past
 * that as such a device would. Each refusal is kept in `self.refusals`.
 */
export function holdToLeastLimits() {
  const gl = WebGL2RenderingContext.prototype;
  const real = {};
  const patch = (name, replacement) => ([real[name], gl[name]] = [gl[name], replacement]);
  const least = {
    MAX_TEXTURE_SIZE: 2048,
    MAX_RENDERBUFFER_SIZE: 2048,
    MAX_3D_TEXTURE_SIZE: 256,
    MAX_ARRAY_TEXTURE_LAYERS: 256,
    MAX_DRAW_BUFFERS: 4,
    MAX_COLOR_ATTACHMENTS: 4,
    MAX_TEXTURE_IMAGE_UNITS: 16,
    MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
    MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
    MAX_VERTEX_ATTRIBS: 16,
    MAX_VERTEX_UNIFORM_VECTORS: 256,
    MAX_FRAGMENT_UNIFORM_VECTORS: 224,
    MAX_VARYING_VECTORS: 15,
    MAX_UNIFORM_BLOCK_SIZE: 16_384,
    MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS: 64,
    ALIASED_POINT_SIZE_RANGE: Float32Array.of(1, 1),
    ALIASED_LINE_WIDTH_RANGE: Float32Array.of(1, 1),
  };
  const claims = new Map(Object.entries(least).map(([name, value]) => [gl[name], value]));
  const extensions = ['ext_color_buffer_float', 'webgl_debug_renderer_info', 'webgl_lose_context'];
  self.refusals = [];
  const within = (name, used) => used <= least[name] || void self.refusals.push(`${name}: ${used}`);

  patch('getParameter', function (name) {
    return claims.get(name) ?? real.getParameter.call(this, name);
  });
  patch('getExtension', function (name) {
    return extensions.includes(name.toLowerCase()) ? real.getExtension.call(this, name) : null;
  });
  const side = (width, height) => within('MAX_TEXTURE_SIZE', Math.max(width, height));
  const checks = {
    texImage2D: (...args) => args.length < 9 || side(args[3], args[4]),
    texStorage2D: (...args) => side(args[3], args[4]),
    texStorage3D: (...args) => side(args[3], args[4]) && within('MAX_ARRAY_TEXTURE_LAYERS', args[5]),
    renderbufferStorage: (...args) => within('MAX_RENDERBUFFER_SIZE', Math.max(args[2], args[3])),
    drawBuffers: (points) => within('MAX_DRAW_BUFFERS', points.length),
    activeTexture: (unit) => within('MAX_COMBINED_TEXTURE_IMAGE_UNITS', unit - gl.TEXTURE0 + 1),
    enableVertexAttribArray: (index) => within('MAX_VERTEX_ATTRIBS', index + 1),
    transformFeedbackVaryings: (_, names) => within('MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS', names.length * 4),
  };
  for (const [name, isAllowed] of Object.entries(checks)) {
    patch(name, function (...args) {
      if (isAllowed(...args)) real[name].apply(this, args);
    });
  }

  const sources = new WeakMap();
  patch('shaderSource', function (shader, source) {
    sources.set(shader, source);
    real.shaderSource.call(this, shader, source.replace(/gl_PointSize = [^;]+;/g, 'gl_PointSize = 1.0;'));
  });
  // Whole vectors are counted, with no packing, so this errs on the strict side.
  const fits = (context, program) => {
    const count = (name) => real.getProgramParameter.call(context, program, gl[name]);
    const uniforms = Array.from({ length: count('ACTIVE_UNIFORMS') }, (_, at) => context.getActiveUniform(program, at));
    const loose = uniforms.filter(({ name }) => context.getUniformLocation(program, name));
    const samplers = [gl.SAMPLER_2D, gl.SAMPLER_2D_ARRAY, gl.INT_SAMPLER_2D, gl.UNSIGNED_INT_SAMPLER_2D];
    const rows = { [gl.FLOAT_MAT3]: 3, [gl.FLOAT_MAT4]: 4 };
    const blocks = Array.from({ length: count('ACTIVE_UNIFORM_BLOCKS') }, (_, at) =>
      context.getActiveUniformBlockParameter(program, at, gl.UNIFORM_BLOCK_DATA_SIZE),
    );
    const outs = context.getAttachedShaders(program).map((shader) => sources.get(shader).match(/^(flat )?out /gm));
    return (
      within('MAX_TEXTURE_IMAGE_UNITS', loose.filter(({ type }) => samplers.includes(type)).length) &&
      within('MAX_FRAGMENT_UNIFORM_VECTORS', loose.reduce((sum, { type, size }) => sum + size * (rows[type] ?? 1), 0)) &&
      within('MAX_UNIFORM_BLOCK_SIZE', Math.max(0, ...blocks)) &&
      within('MAX_VARYING_VECTORS', Math.max(...outs.map((found) => found?.length ?? 0)))
    ); // prettier-ignore
  };
  patch('getProgramParameter', function (program, name) {
    const value = real.getProgramParameter.call(this, program, name);
    return name === gl.LINK_STATUS ? value && Boolean(fits(this, program)) : value;
  });
}
