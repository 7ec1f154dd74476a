import { expect } from 'vitest';
import { gpuBackend } from '../../src/backends/gpu/gpu';
import { interpreterBackend } from '../../src/backends/interpreter/interpreter';
import { wasmBackend } from '../../src/backends/wasm/wasm';
import { simulate } from './graphs';

export const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
export const gpu = gpuBackend(gl);
const fastBackends = [wasmBackend, gpu];
export const backends = [interpreterBackend, ...fastBackends];

/** Every column of every agent, in order of id. */
export function wholeState(simulation) {
  return simulation.species.map((_, index) => {
    const rows = simulation.executor.read(index);
    const width = simulation.plan.step.populations[index].widths[0];
    return Array.from({ length: rows.length / width }, (__, row) => [
      ...rows.subarray(row * width, (row + 1) * width),
    ]).sort((a, b) => a[3] - b[3]);
  });
}

/** The worst difference between two lists of rows, as a fraction of each column's scale. */
export function worstMiss(actual, expected) {
  expect(actual.length).toBe(expected.length);
  let worst = 0;
  for (let column = 0; column < (expected[0]?.length ?? 0); column++) {
    const scale = expected.reduce((most, row) => Math.max(most, Math.abs(row[column])), 1);
    for (const [index, row] of expected.entries())
      worst = Math.max(worst, Math.abs(actual[index][column] - row[column]) / scale);
  }
  return worst;
}

/** Warms a flock up on the interpreter, then checks one step from that state on each other back end. */
export function expectParity(document, { warmUp = 3, player = [2, 12, 1] } = {}) {
  const stepOn = (backend) => {
    const simulation = simulate(document, interpreterBackend);
    expect(simulation.problems).toEqual([]);
    simulation.setPlayer(player, [1, 0, 0]);
    simulation.step(warmUp);
    simulation.setBackend(backend);
    simulation.step();
    const state = wholeState(simulation);
    simulation.dispose();
    return state;
  };
  const expected = stepOn(interpreterBackend);
  for (const backend of fastBackends) {
    stepOn(backend).forEach((rows, species) =>
      expect(worstMiss(rows, expected[species]), backend.name).toBeLessThan(1e-4),
    );
  }
  expect(gl.getError()).toBe(gl.NO_ERROR);
  return expected;
}
