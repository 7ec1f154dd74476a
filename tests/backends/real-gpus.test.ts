import { expect, test } from 'vitest';
import { GpuError, MOST_IDLE_SHADERS } from '../../src/backends/gpu/device';
import { gpuBackend } from '../../src/backends/gpu/gpu';
import { expectParity, gpu, wholeState } from '../support/backends';
import { graph, node, simulate, threeRules, variedFlock, wire } from '../support/graphs';
import { contextWith, holdingBytesPerPixel } from '../support/other-gpus';

test.each([
  [64, 4],
  [32, 2],
])('a GPU of %i bytes a pixel writes %i layers a draw, with the same result', (bytes, layers) => {
  const on = gpuBackend(holdingBytesPerPixel(bytes));
  expect(on.device.layersPerDraw).toBe(layers);
  const [{ measured }] = expectParity(variedFlock(), { warmUp: 8, on });
  expect(Object.keys(measured).length).toBeGreaterThan(16);
  expectParity(threeRules({ birds: { count: 40, tint: wire('near.count') }, world: { size: [12, 8, 12] } }), { on });
});

test('a GPU that writes only one is refused with the reason', () => {
  expect(() => gpuBackend(holdingBytesPerPixel(16))).toThrow(
    new GpuError('this GPU cannot write two float textures in one draw, as sorting the flock needs'),
  );
});

test('a crowded step goes to the driver in bands, each by itself, and gives the same bits', () => {
  const count = 2048;
  const mostWork = 8e7;
  const batches = [0];
  let fragments;
  const gl = contextWith({
    viewport: (real, x, y, width, height) => ((fragments = width * height), real(x, y, width, height)),
    flush: (real) => (batches.push(0), real()),
    drawArrays(real, ...args) {
      const isKernel = gl.getProgramParameter(gl.getParameter(gl.CURRENT_PROGRAM), gl.ACTIVE_UNIFORM_BLOCKS) > 0;
      if (isKernel) batches[batches.length - 1] += fragments;
      real(...args);
    },
  });
  const document = threeRules({ birds: { count }, world: { size: [12, 12, 12] } });
  const [banded, whole] = [gpuBackend(gl, false, mostWork), gpu].map((backend) => {
    const simulation = simulate(document, backend);
    simulation.step(2);
    const state = wholeState(simulation);
    simulation.dispose();
    return state;
  });
  expect(banded).toEqual(whole);
  expect(batches.reduce((sum, each) => sum + each)).toBe(2 * count);
  // Each bird might see all the others, and the three rules take over 50 operations for each.
  expect(Math.max(...batches) * count * 50).toBeLessThan(mostWork);
});

test('an edit compiles only the shaders of the species that it changes, and its undo none', () => {
  let links = 0;
  let held = 0;
  const on = gpuBackend(
    contextWith({
      linkProgram: (real, program) => (links++, held++, real(program)),
      deleteProgram: (real, program) => (held--, real(program)),
    }),
  );
  const { nodes } = threeRules({ birds: { count: 40 } });
  const simulation = simulate(graph(nodes), on);
  const linksFor = (added) => {
    const before = links;
    simulation.update(graph({ ...added, ...nodes }));
    simulation.step();
    return links - before;
  };
  linksFor({});
  const ants = (...steering) => ({
    ant: node('species', { count: 9, steering: wire(...steering) }),
    a: node('wander'),
    b: node('head-for'),
  });
  expect([ants('a'), ants('a', 'b'), ants('a'), {}].map(linksFor)).toEqual([1, 1, 0, 0]);
  simulation.dispose();

  const before = held;
  for (let turn = 0; turn < 2 * MOST_IDLE_SHADERS; turn++) {
    const text = `#version 300 es\n// ${turn}\nvoid main() {}`;
    on.device.borrow(text);
    on.device.giveBack(text);
  }
  expect(held - before).toBeLessThanOrEqual(MOST_IDLE_SHADERS);
});
