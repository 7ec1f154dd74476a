import { NO_PARTNER, type Program } from '../ir/plan';
import { float } from '../ir/value';
import type { Planes, StandIn } from '../sdk/fields';
import { lowerKernel, type Binding, type LoweringTools, type Write } from './lower';
import { UniformLayout } from './program';

export type PlanTools = Omit<LoweringTools, 'uniforms'>;

const UNASKED = float(NO_PARTNER.unasked);

/** For kernels that have no species and no neighbours. */
export const UNBOUND: Binding = {
  substitute({ source }) {
    if (source.kind === 'partner') return UNASKED;
    return source.kind === 'cell' ? source.atStart : undefined;
  },
  storageOf: () => undefined,
  publishedAt() {
    throw new Error('A kernel without neighbours read a neighbour.');
  },
  radiusIn: (set) => set.radius,
};

/** A program that works each row out from that row alone. Columns that it does not write become zero. */
export function lowerMap(writes: readonly Write[], width: number, binding: Binding, tools: PlanTools): Program {
  const uniforms = new UniformLayout();
  const kernel = lowerKernel(writes, binding, { ...tools, uniforms });
  return uniforms.program([{ widths: [width], searched: false }], [{ population: 0, buffer: 0, kernel }]);
}

/** A program that turns rows of [column, row, 0, 0] into the planes of those cells. */
export function lowerCells(planes: Planes, standIn: StandIn, tools: PlanTools): Program {
  const binding: Binding = {
    ...UNBOUND,
    substitute: (value) => standIn(value) ?? UNBOUND.substitute(value),
    storageOf: ({ source }) => (source.kind === 'ownCell' ? { buffer: 0, column: source.axis } : undefined),
  };
  return lowerMap([...planes.entries()], 4, binding, tools);
}
