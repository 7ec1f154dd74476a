import { expect } from 'vitest';
import { DROP_FOOD } from '../../nodes/shared/agents/drop-food';
import { gpuBackend } from '../../src/backends/gpu/gpu';
import { interpreterBackend } from '../../src/backends/interpreter/interpreter';
import { wasmBackend } from '../../src/backends/wasm/wasm';
import { lowerMap, UNBOUND } from '../../src/compiler/map';
import { Parts } from '../../src/compiler/parts';
import { Origins } from '../../src/compiler/program';
import { widthOf } from '../../src/ir/columns';
import { samplePosition } from '../../src/sdk';
import { simulate } from './graphs';

export const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
export const gpu = gpuBackend(gl);
export const backends = [interpreterBackend, wasmBackend, gpu];

/**
 * All that is stored of each species, absent agents too, as named lists in order of id. `measured` holds the numbers
 * that a GPU may round differently, and `counted` the ids, flags and counts that every back end must get exactly.
 */
export function wholeState(simulation) {
  return simulation.species.map((_, index) => {
    const table = simulation.table(index);
    const rows = [...table.rowsById()];
    const counted = { isPresent: rows.map((row) => table.isAlive(row)) };
    const measured = {};
    for (const column of table.schema.columns) {
      const isCounted = ['event', 'deaths'].includes(column.role) || ['id', 'status'].includes(column.key);
      for (let lane = 0; lane < widthOf(column.type); lane++) {
        const name = column.type === 'vec3' ? `${column.key}.${lane}` : column.key;
        (isCounted ? counted : measured)[name] = rows.map((row) => table.get(row, column, lane));
      }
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
export function expectParity(document, { warmUp = 3, player = [2, 12, 1], on = gpu } = {}) {
  const run = (first, last = first) => {
    const simulation = simulate(document, first);
    expect(simulation.problems).toEqual([]);
    simulation.setPlayer(player, [1, 0, 0]);
    simulation.controls.act(DROP_FOOD.name);
    simulation.step(warmUp);
    simulation.setBackend(last);
    simulation.step();
    const state = wholeState(simulation);
    // A field is compared as if it were one more species.
    for (const { floats } of simulation.allCells()) state.push({ counted: {}, measured: { cells: [...floats] } });
    simulation.dispose();
    return state;
  };
  const expected = run(interpreterBackend);
  expect(expected[0].counted.isPresent, 'there must be an agent to compare').toContain(true);
  // toEqual tells 0 from −0, but takes any two NaNs for the same. No NaN is ever stored.
  expect(expected.flatMap(({ measured }) => Object.values(measured).flat()).filter(Number.isNaN)).toEqual([]);
  expect(run(wasmBackend), 'wasm').toEqual(expected);

  const onGpu = run(wasmBackend, on);
  expected.forEach(({ counted, measured }, species) => {
    expect(onGpu[species].counted, 'gpu').toEqual(counted);
    for (const [name, values] of Object.entries(measured))
      expect(worstMiss(onGpu[species].measured[name], values), `gpu, ${name}`).toBeLessThan(1e-4);
  });
  expect(on.device.gl.getError()).toBe(gl.NO_ERROR);
  return expected;
}

/** Works an expression of (a, b, c) out for each row. */
export function evaluate(backend, build, rows) {
  const parts = new Parts();
  const { x, y, z } = samplePosition;
  const executor = backend.load(lowerMap([[0, build(x, y, z)]], 4, UNBOUND, { parts, origins: new Origins(parts) }));
  executor.write(0, Float32Array.from(rows.flatMap(([a, b = 0, c = 0]) => [a, b, c, 0])));
  executor.setTables(new Float32Array(4));
  executor.step(new Int32Array(4), []);
  const results = [...executor.read(0)].filter((_, index) => index % 4 === 0);
  executor.dispose();
  return results;
}
