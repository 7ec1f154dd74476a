import { expect, test } from 'vitest';
import { boxAt, housesOf } from '../../bench/moving-world';
import { loadFlock } from '../../src/runtime';
import { deerGraph } from '../support/deer';
import { node, threeRules, wire } from '../support/graphs';

/** Every value that `getParameter` gives, on every texture unit, and the first uniform block's range. */
function stateOf(gl) {
  const names = Object.keys(WebGL2RenderingContext.prototype).filter((name) => /^[A-Z_\d]+$/.test(name));
  const state = Object.fromEntries(names.map((name) => [name, gl.getParameter(gl[name])]));
  for (let unit = 0; unit < 8; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    for (const name of ['TEXTURE_BINDING_2D', 'TEXTURE_BINDING_2D_ARRAY', 'SAMPLER_BINDING'])
      state[name + unit] = gl.getParameter(gl[name]);
  }
  gl.activeTexture(state.ACTIVE_TEXTURE);
  for (const name of ['BINDING', 'START', 'SIZE'])
    state[name] = gl.getIndexedParameter(gl[`UNIFORM_BUFFER_${name}`], 0);
  while (gl.getError() !== gl.NO_ERROR);
  // WebGL's objects have no fields, so each is told apart by the label that it was given.
  return Object.entries(state).map(([name, value]) => [name, value?.label ?? String(value)]);
}

function makeAwkward(gl) {
  let made = 0;
  const labelled = (object) => Object.assign(object, { label: `mine ${made++}` });
  for (const name of ['BLEND', 'SCISSOR_TEST', 'RASTERIZER_DISCARD', 'CULL_FACE', 'DEPTH_TEST']) gl.enable(gl[name]);
  gl.scissor(0, 0, 1, 1);
  gl.viewport(1, 2, 3, 4);
  gl.colorMask(false, true, false, true);
  for (const name of ['UNPACK_FLIP_Y_WEBGL', 'UNPACK_SKIP_ROWS', 'PACK_SKIP_PIXELS']) gl.pixelStorei(gl[name], 1);
  for (const name of ['PIXEL_PACK_BUFFER', 'PIXEL_UNPACK_BUFFER', 'ARRAY_BUFFER'])
    gl.bindBuffer(gl[name], labelled(gl.createBuffer()));
  gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, labelled(gl.createBuffer()), 256, 64);
  gl.bindBuffer(gl.UNIFORM_BUFFER, labelled(gl.createBuffer()));
  gl.bindVertexArray(labelled(gl.createVertexArray()));
  for (const target of [gl.DRAW_FRAMEBUFFER, gl.READ_FRAMEBUFFER])
    gl.bindFramebuffer(target, labelled(gl.createFramebuffer()));
  for (const unit of [0, 1, 2, 5]) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    for (const target of [gl.TEXTURE_2D, gl.TEXTURE_2D_ARRAY]) gl.bindTexture(target, labelled(gl.createTexture()));
    gl.bindSampler(unit, labelled(gl.createSampler()));
  }
}

test("on the caller's context, in an awkward state, it steps as the CPU does and leaves that state alone", async () => {
  const gl = new OffscreenCanvas(4, 4).getContext('webgl2');
  gl.getExtension('EXT_color_buffer_float');
  makeAwkward(gl);
  const before = stateOf(gl);
  const document = threeRules({ birds: { count: 300 }, world: { size: [20, 20, 20] } });
  const gpu = await loadFlock(document, { gl });
  const cpu = await loadFlock(document);
  for (const flock of [gpu, cpu]) {
    flock.remove([7]);
    flock.spawn([{ position: [0, 5, 0], velocity: [1, 0, 0] }]);
    flock.setInput('near', 'radius', 5);
    flock.step(2);
  }
  expect(gpu.simulation.backend.name).toBe('gpu');
  expect(gpu.agents().ids).toEqual(cpu.agents().ids);
  expect([...gpu.agents().velocities]).toEqual([...cpu.agents().velocities].map((part) => expect.closeTo(part, 3)));
  gpu.dispose();
  expect(gl.getError()).toBe(gl.NO_ERROR);
  expect(stateOf(gl)).toEqual(before);
});

test('several players, and obstacles that move among many, steer agents on the GPU as on the CPU', async () => {
  const nodes = {
    game: node('game-obstacles'),
    near: node('nearest-obstacle', { obstacles: wire('game'), range: 6, solid: false }),
    shy: node('player-flee', { radius: 30 }),
    deer: node('species', { count: 200, steering: wire('near.normal', 'shy') }),
  };
  const graph = { flockwright: 1, world: { dimensions: 2, size: [100, 5, 100], edges: 'bounce' }, nodes };
  const still = housesOf({ houses: 200, width: 100 });
  const gl = new OffscreenCanvas(4, 4).getContext('webgl2');
  const [gpu, cpu] = [await loadFlock(graph, { gl }), await loadFlock(graph)].map((flock) => {
    for (let step = 0; step < 6; step++) {
      flock.setObstacles([...still, boxAt(step * 8 - 20, 0, [3, 1, 30])]);
      flock.setPlayers([-30, 0, 30].map((x) => ({ position: [x, 0, step * 5] })));
      flock.step();
    }
    const { velocities } = flock.agents();
    flock.dispose();
    return velocities;
  });
  expect(Math.max(...gpu.map((value, at) => Math.abs(value - cpu[at])))).toBeLessThan(1e-3);
});

test('values, orders, events and saves on a context are as on the CPU', async () => {
  const gl = new OffscreenCanvas(4, 4).getContext('webgl2');
  const nodes = {
    hunt: node('food', { food: wire('deer'), eaters: wire('wolves') }),
    wolves: node('species', { count: 0 }),
  };
  const document = deerGraph(nodes, { life: wire('hunt.life'), maxSpeed: 2 });
  const play = async (options) => {
    const flock = await loadFlock(document, options);
    const heard = [];
    flock.on('*', ({ name, id, step, other }) => heard.push([name, id, step, other]));
    const [a, b, c] = flock.spawn([0, 5, 9].map((x) => ({ position: [x, 0, 0], values: { rank: x } })));
    flock.step();
    flock.setValue(b, 'mood', 'rest');
    flock.order(c, [9, 0, 0.1]);
    flock.move(a, [0, 0, 20]);
    flock.spawn([{ position: [0, 0, 20.2] }], 'wolves');
    flock.step(2);
    flock.setValue(c, 'home', [4, 5, 6]);
    flock.load(flock.save());
    flock.step(2);
    const seen = [heard, flock.near([5, 0, 0], 1), ...['mood', 'pride', 'home'].map((name) => [...flock.values(name)])];
    flock.dispose();
    return seen;
  };
  const expected = await play({});
  expect(expected[0].map(([name]) => name)).toEqual(['arrived', 'ate', 'died']);
  expect(expected.slice(1)).toEqual([[6], [2, 0], [5, 9], [1, 2, 3, 4, 5, 6]]);
  expect(await play({ gl })).toEqual(expected);
});
