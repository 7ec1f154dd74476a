import type { Program } from '../ir/plan';
import { lowerKernel, type Binding, type LoweringTools, type Write } from './lower';
import { UniformLayout } from './program';

export type PlanTools = Omit<LoweringTools, 'uniforms'>;

/** For kernels that have no species and no neighbours. */
export const UNBOUND: Binding = {
  substitute: () => undefined,
  storageOf: () => undefined,
  publishedAt() {
    throw new Error('A kernel without neighbours read a neighbour.');
  },
  populationsOf: () => [],
  radiusIn: (set) => set.radius,
};

/** A program that works each row out from that row alone. Columns that it does not write become zero. */
export function lowerMap(writes: readonly Write[], width: number, binding: Binding, tools: PlanTools): Program {
  const uniforms = new UniformLayout();
  const kernel = lowerKernel(writes, binding, { ...tools, uniforms });
  return uniforms.program([{ widths: [width], searched: false }], [{ population: 0, buffer: 0, kernel }]);
}
