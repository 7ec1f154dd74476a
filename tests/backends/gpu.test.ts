import { expect, test, vi } from 'vitest';
import { wasmBackend } from '../../src/backends/wasm/wasm';
import { packInstances } from '../../src/ir/instances';
import { expectParity, gl, gpu, wholeState } from '../support/backends';
import {
  agentsOf,
  graph,
  length,
  node,
  polarisation,
  simulate,
  threeRules,
  variedFlock,
  wire,
} from '../support/graphs';

test('65,536 agents step on the GPU as on the CPU, in few passes', () => {
  const document = threeRules({ birds: { count: 65_536 }, world: { size: [96, 96, 96] } });
  const [onGpu, onCpu] = [gpu, wasmBackend].map((backend) => simulate(document, backend));
  const before = gpu.device.passes;
  onGpu.step();
  onCpu.step();
  expect(gpu.device.passes - before).toBeLessThanOrEqual(50);
  const [actual, expected] = [onGpu, onCpu].map((simulation) => agentsOf(simulation).map(({ v }) => v));
  // Among a million pairs, one on the very radius may round either way.
  expect(
    actual.filter((v, index) => v.some((part, axis) => Math.abs(part - expected[index][axis]) > 8e-4)).length,
  ).toBeLessThan(8);
  onGpu.dispose();
});

test('long runs have the same statistics on the GPU and the CPU', () => {
  const document = threeRules({ birds: { count: 200, minSpeed: 4 }, world: { size: [16, 16, 16] }, timeStep: 0.05 });
  const [onGpu, onCpu] = [gpu, wasmBackend].map((backend) => {
    const simulation = simulate(document, backend);
    simulation.step(300);
    return agentsOf(simulation);
  });
  const meanSpeed = (agents) => agents.reduce((sum, { v }) => sum + length(v), 0) / agents.length;
  expect(polarisation(onCpu)).toBeGreaterThan(0.8);
  expect(Math.abs(polarisation(onGpu) - polarisation(onCpu))).toBeLessThan(0.1);
  expect(meanSpeed(onGpu)).toBeCloseTo(meanSpeed(onCpu), 1);
});

test('switching back ends keeps every column', () => {
  const simulation = simulate(
    graph({
      roam: node('wander'),
      more: node('wander'),
      birds: node('species', { count: 77, steering: wire('roam', 'more') }),
    }),
    gpu,
  );
  simulation.step(3);
  const before = wholeState(simulation);
  simulation.setBackend(wasmBackend);
  simulation.setBackend(gpu);
  expect(wholeState(simulation)).toEqual(before);
});

test('a state that is too wide for one draw is sorted and stepped by several', () => {
  const names = Array.from({ length: 8 }, (_, index) => `roam${index}`);
  const { nodes } = threeRules({ birds: { count: 40, steering: wire('gather', ...names) } });
  const [{ measured }] = expectParity(
    graph({ ...nodes, ...Object.fromEntries(names.map((name) => [name, node('wander')])) }),
  );
  expect(Object.keys(measured).length).toBeGreaterThan(gpu.device.layersPerDraw * 4);
});

function capturedInstances(simulation) {
  const instances = simulation.instances(0);
  const [actual, expected] = [0, 1].map(() => new Float32Array(instances.count * instances.stride));
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, actual, gl.DYNAMIC_READ);
  instances.writeTo({ handle: buffer });
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.getBufferSubData(gl.ARRAY_BUFFER, 0, actual);
  packInstances(simulation.table(0), expected);
  return { actual, expected };
}

test.each([
  ['plain agents', threeRules({ birds: { count: 37 } })],
  ['tinted agents', threeRules({ birds: { count: 37, tint: wire('near.count') }, world: { size: [12, 8, 12] } })],
  ['agents of their own sizes and colours, some of them absent', variedFlock()],
])('transform feedback fills the instance buffer as the CPU does, for %s', (_, document) => {
  const simulation = simulate(document, gpu);
  simulation.step(9);
  const instances = simulation.instances(0);
  const { actual, expected } = capturedInstances(simulation);
  expect(actual).toEqual(expected);
  const lane = (at) => actual.filter((__, index) => index % instances.stride === at);
  const drawnIds = lane(3).filter((id) => id >= 0);
  expect([...drawnIds.sort()]).toEqual(agentsOf(simulation).map(({ id }) => id));
  // The last float is the tint, or the scale where agents have their own.
  expect(new Set(lane(instances.stride - 1)).size > 1).toBe('tint' in document.nodes.birds.inputs);
  simulation.dispose();
});

test('clips are chosen as on the CPU, and reach the instance buffer', () => {
  const document = variedFlock();
  document.nodes.birds.inputs.clips = wire('rest', 'gaits');
  document.nodes.rest = node('play-clip', { clip: 'perch', when: wire('isCrowded'), blend: 0.5 });
  document.nodes.gaits = node('clips-by-speed', { clips: 'walk, fly', speeds: '3' });
  expectParity(document);
  const simulation = simulate(document, gpu);
  simulation.step(9);
  const { actual, expected } = capturedInstances(simulation);
  expect(actual).toEqual(expected);
  expect(new Set(simulation.poses(0).playing.clips).size).toBeGreaterThan(1);
  simulation.dispose();
});

test('the GPU notices steering that is not finite, with no read-back', async () => {
  const overflowing = (b) =>
    graph({
      me: node('self'),
      big: node('multiply', { a: wire('me.position'), b }),
      birds: node('species', { count: 9, steering: wire('big') }),
    });
  const [sound, faulty] = [1, 3e38].map((factor) => simulate(overflowing(factor), gpu));
  sound.step();
  faulty.step();
  await vi.waitFor(() => {
    expect.soft(sound.pollNonFinite()).toBe(false);
    expect(faulty.pollNonFinite()).toBe(true);
  }, 20_000);
  expect(faulty.findNonFinite().path).toEqual(['big']);
});
