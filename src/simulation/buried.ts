// Finds obstacles that the land hides, as when it was imported or raised after they were placed.
import { keyOf, literalKey } from '../compiler/expand';
import { warning, type Problem } from '../document/problems';
import { readNumbers } from '../document/text';
import { minus } from '../geometry/vectors';
import { placedBox, type Box } from '../geometry/world-fit';
import { FIELD_LANE, sampleField, type Field, type Scenery } from '../ir/scene';
import type { BoundGraph } from './bound-graph';
import { sceneOf } from './scene';

/** Of its height. A boulder or a dome may be half sunk on purpose. */
const HIDDEN_SHARE = 0.9;
/** Along each side. */
const SAMPLES = 7;
const MOST_WARNINGS = 20;

export function buriedObstacles(bound: BoundGraph): Problem[] {
  const { graph } = bound;
  const { world, ground, scenery } = sceneOf(bound);
  // A level may lie underground on purpose.
  if (!ground || world.dimensions === 2 || [...graph.nodes.values()].some((node) => node.primitive?.laysFloor))
    return [];
  const problems: Problem[] = [];
  for (const item of scenery) {
    const box = boxOf(item);
    const level = box && landOver(box, ground);
    if (level === undefined) continue;
    problems.push(warningOf(bound, item.path, level - box!.low[1]));
    if (problems.length === MOST_WARNINGS) break;
  }
  return problems;
}

function boxOf(item: Scenery): Box | undefined {
  // One with no file, or outside the world, says so already.
  if (item.kind === 'mesh') return item.box.warning ? undefined : placedBox(item.box, item);
  if (item.kind !== 'solid') return undefined;
  const { centre, half, yaw = 0 } = item.solid;
  return placedBox({ low: minus([0, 0, 0], half), high: half }, { position: centre, yaw, scale: 1 });
}

/** The height of the lowest land over a box, if even that hides it. */
function landOver({ low, high }: Box, ground: Field): number | undefined {
  const hiding = low[1] + (high[1] - low[1]) * HIDDEN_SHARE;
  const at = (axis: 0 | 2, step: number): number => low[axis] + ((high[axis] - low[axis]) * step) / (SAMPLES - 1);
  let lowest = Infinity;
  for (let index = 0; index < SAMPLES ** 2 && lowest > hiding; index++) {
    const height = sampleField(ground, at(0, index % SAMPLES), at(2, Math.floor(index / SAMPLES)), FIELD_LANE.height);
    lowest = Math.min(lowest, height);
  }
  return lowest > hiding + 0.01 ? lowest : undefined;
}

function warningOf({ graph, resources }: BoundGraph, path: readonly string[], depth: number): Problem {
  const rise = Math.round(depth * 100) / 100;
  const problem = warning('buried', `The land covers it. Raise it by ${rise} m to stand it on the ground.`, { path });
  const node = graph.nodes.get(keyOf(path));
  const input = node && Object.keys(node.inputs).find((name) => node.inputs[name]!.isPlace && !node.wires.has(name));
  const typed = input && readNumbers(resources.literal(literalKey(node.key, input)), 3);
  if (!typed) return problem;
  const value = [typed[0], Math.round((typed[1] + rise) * 100) / 100, typed[2]] as const;
  return { ...problem, remedy: { path, input, value, label: 'Stand it on the ground' } };
}
