// Nodes' defaults suit a world of the usual size. These are their lengths in any other.

import type { Json, Triple, World } from '../document/types';
import type { Box } from '../geometry/world-fit';
import type { Field } from '../ir/scene';
import type { NodeDefinition, Sizing } from '../sdk/node';

export const USUAL_SIZE: Triple = [60, 30, 60];

/** Where a new node is to stand. */
export interface Site {
  readonly world: World;
  readonly ground: Field | undefined;
  /** Whether it is for agents that keep to the ground. */
  readonly isOnFoot: boolean;
  /** Whether there are species, and all of them fly. */
  readonly isForFliers?: boolean;
  /** Round each mesh and solid. */
  readonly standing?: readonly Box[];
}

/** How many times larger than usual things are to be. */
export interface Scale {
  readonly across: number;
  readonly up: number;
  /** For a box that is to fill the same share of the world. */
  readonly axes: Triple;
}

export function toCentimetres(metres: number): number {
  return Math.round(metres * 100) / 100 + 0;
}

/** `across` is for something that has a size of its own, such as a drawing. */
export function scaleOf({ size, dimensions }: World, across = Math.min(size[0], size[2]) / USUAL_SIZE[0]): Scale {
  const tall = dimensions === 2 ? across : size[1] / USUAL_SIZE[1];
  return { across, up: Math.min(across, tall), axes: [size[0] / USUAL_SIZE[0], tall, size[2] / USUAL_SIZE[2]] };
}

export function grown(scale: number, growth = 1): number {
  return scale > 1 ? scale ** growth : scale;
}

export function sizingOf({ sizes }: NodeDefinition, input: string): Exclude<Sizing, string> | undefined {
  const sizing = sizes?.[input];
  return typeof sizing === 'string' ? { isHeight: sizing === 'up' } : sizing;
}

/** Every length that the node declares a sizing for, but its places. */
export function sizedInputs(definition: NodeDefinition, scale: Scale, isForFliers = false): Record<string, Json> {
  const smallness = Math.min(1, scale.axes[0], scale.axes[2]);
  const sized = Object.entries(definition.inputs).flatMap(([name, spec]): (readonly [string, Json])[] => {
    const sizing = sizingOf(definition, name);
    if (!sizing || spec.isPlace) return [];
    const { start = spec.starter ?? spec.default, growth, isHeight, least = 0, barsFliers } = sizing;
    if (barsFliers && isForFliers) return [[name, toCentimetres(USUAL_SIZE[1] * scale.axes[1])] as const];
    const power = spec.unit === 'm²' ? 2 : 1;
    const factor = grown(isHeight ? scale.up : scale.across, growth) ** power;
    const rounded = (length: number): number => Math.max(spec.min ?? 0, Number(length.toPrecision(3)));
    const value = Array.isArray(start)
      ? (start as number[]).map((side, axis) => rounded(side * (isHeight ? factor : scale.axes[axis]!)))
      : rounded(Math.max((start as number) * factor, least * smallness ** power));
    return [[name, value] as const];
  });
  return Object.fromEntries(sized);
}
