// Contexts that behave as other GPUs do, where software GL is too kind.

/** A fresh context. Each of `methods` stands in for the one of its name, and is handed the real one first. */
export function contextWith(methods) {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  for (const [name, method] of Object.entries(methods)) {
    const real = gl[name].bind(gl);
    gl[name] = (...args) => method(real, ...args);
  }
  return gl;
}

/** Where the name, number, call or bracket that starts at `start` ends. */
function endOfOperand(source, start) {
  let end = start;
  for (let depth = 0; depth > 0 || /[\w.([]/.test(source[end]) || /\de-$/.test(source.slice(start, end + 1)); end++)
    depth += '(['.includes(source[end]) - ')]'.includes(source[end]);
  return end;
}

/** Multiplies by a reciprocal to divide, and takes roots likewise. Both are then off by `places` in their last digit. */
export function dividingByReciprocal(places) {
  const helpers = ['float', 'vec2', 'vec3'].map(
    (type) => `${type} perUnit(${type} b) { return intBitsToFloat(floatBitsToInt(1.0 / b) + (${places})); }`,
  );
  helpers.push('float roughRoot(float a) { return a > 0.0 ? a * perUnit(sqrt(a)) : 0.0; }');
  const rewrite = (text) => {
    let source = text.replace(/\/\/.*/g, '').replace(/\bsqrt\(/g, 'roughRoot(');
    for (let at = source.lastIndexOf(' / '); at > 0; at = source.lastIndexOf(' / ', at - 1)) {
      const end = endOfOperand(source, at + 3);
      const divisor = source.slice(at + 3, end);
      if (!/^(\d+|BLOCK)$/.test(divisor)) source = `${source.slice(0, at)} * perUnit(${divisor})${source.slice(end)}`;
    }
    return source.replace('precision highp int;', (line) => [line, ...helpers].join('\n'));
  };
  return contextWith({ shaderSource: (real, shader, source) => real(shader, rewrite(source)) });
}

/** Has eight draw buffers, but refuses a framebuffer of more than so many bytes a pixel, as Metal does. */
export function holdingBytesPerPixel(most) {
  const gl = contextWith({
    checkFramebufferStatus(real, target) {
      const bitsOf = (index) => {
        const ask = (name) =>
          gl.getFramebufferAttachmentParameter(
            target,
            gl.COLOR_ATTACHMENT0 + index,
            gl[`FRAMEBUFFER_ATTACHMENT_${name}`],
          );
        if (ask('OBJECT_TYPE') === gl.NONE) return 0;
        return ask('RED_SIZE') + ask('GREEN_SIZE') + ask('BLUE_SIZE') + ask('ALPHA_SIZE');
      };
      const bits = Array.from({ length: gl.getParameter(gl.MAX_COLOR_ATTACHMENTS) }, (_, index) => bitsOf(index));
      return bits.reduce((sum, each) => sum + each) > most * 8 ? gl.FRAMEBUFFER_UNSUPPORTED : real(target);
    },
  });
  return gl;
}
