import { expect } from 'vitest';
import { gpuBackend } from '../../src/backends/gpu/gpu';
import { interpreterBackend } from '../../src/backends/interpreter/interpreter';
import { wasmBackend } from '../../src/backends/wasm/wasm';
import { COLUMN, STATUS } from '../../src/ir/plan';
import { styleIn } from '../../src/ir/style';
import { simulate } from './graphs';

export const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
export const gpu = gpuBackend(gl);
export const backends = [interpreterBackend, wasmBackend, gpu];

/**
 * All that is stored of each species, absent agents too, as named lists in order of id. `measured` holds the numbers
 * that a GPU may round differently, and `counted` the ids, flags and counts that every back end must get exactly.
 */
export function wholeState(simulation) {
  return simulation.species.map(({ plan }, index) => {
    const floats = simulation.executor.read(index);
    const width = simulation.plan.step.populations[index].widths[0];
    const rows = Array.from({ length: floats.length / width }, (_, row) =>
      floats.subarray(row * width, (row + 1) * width),
    ).sort((a, b) => a[COLUMN.id] - b[COLUMN.id]);
    const column = (at) => rows.map((row) => row[at]);

    const counted = {
      id: column(COLUMN.id),
      isPresent: column(COLUMN.status).map((status) => status !== STATUS.absent),
      isFaulty: column(COLUMN.status).map((status) => status === STATUS.notFinite),
    };
    plan.events.forEach((event, place) => (counted[`event ${place}: ${event.name}`] = column(event.column)));

    const measured = {};
    const add = (name, at, lanes = 1) => {
      for (let lane = 0; lane < lanes; lane++) measured[lanes > 1 ? `${name}.${lane}` : name] = column(at + lane);
    };
    for (const name of ['position', 'velocity']) add(name, COLUMN[name], 3);
    for (const name of ['phase', 'facingX', 'facingZ', 'bank']) add(name, COLUMN[name]);
    for (const slot of plan.memory) add(slot.key, slot.column, slot.width);
    if (plan.tintColumn !== undefined) {
      const styles = column(plan.tintColumn).map(styleIn);
      if (styles.some(Boolean)) {
        measured.scale = styles.map((style) => style.scale);
        ['red', 'green', 'blue'].forEach((name, lane) => (measured[name] = styles.map((style) => style.colour[lane])));
      } else add('tint', plan.tintColumn);
    }
    return { counted, measured };
  });
}

/** The worst difference between two lists of numbers, as a fraction of the largest that is expected, or of 1. */
export function worstMiss(actual, expected) {
  expect(actual.length).toBe(expected.length);
  const scale = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  return expected.reduce((worst, value, index) => Math.max(worst, Math.abs(actual[index] - value) / scale), 0);
}

/**
 * WebAssembly must give the interpreter's bits after a warm-up and one more step. The GPU takes that last step alone,
 * since its rounding would grow. Returns the interpreter's `wholeState`.
 */
export function expectParity(document, { warmUp = 3, player = [2, 12, 1] } = {}) {
  const run = (first, last = first) => {
    const simulation = simulate(document, first);
    expect(simulation.problems).toEqual([]);
    simulation.setPlayer(player, [1, 0, 0]);
    simulation.controls.dropFood();
    simulation.step(warmUp);
    simulation.setBackend(last);
    simulation.step();
    const state = wholeState(simulation);
    simulation.dispose();
    return state;
  };
  const expected = run(interpreterBackend);
  expect(expected[0].counted.isPresent, 'there must be an agent to compare').toContain(true);
  // toEqual tells 0 from −0, but takes any two NaNs for the same. No NaN is ever stored.
  expect(expected.flatMap(({ measured }) => Object.values(measured).flat()).filter(Number.isNaN)).toEqual([]);
  expect(run(wasmBackend), 'wasm').toEqual(expected);

  const onGpu = run(wasmBackend, gpu);
  expected.forEach(({ counted, measured }, species) => {
    expect(onGpu[species].counted, 'gpu').toEqual(counted);
    for (const [name, values] of Object.entries(measured))
      expect(worstMiss(onGpu[species].measured[name], values), `gpu, ${name}`).toBeLessThan(1e-4);
  });
  expect(gl.getError()).toBe(gl.NO_ERROR);
  return expected;
}
