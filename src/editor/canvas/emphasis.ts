import { reachedFrom, type Part } from './parts';
import type { CanvasScene, SceneWire } from './scene';

/** What stands out on the canvas, and what stands back. */
export interface Emphasis {
  /** The selected nodes, all that feeds them and all that they feed. */
  readonly litNodes: ReadonlySet<string>;
  readonly litWires: ReadonlySet<SceneWire>;
  /** The nodes of the parts that are not being looked at. */
  readonly faded: ReadonlySet<string>;
}

export function emphasisOf(scene: CanvasScene, selection: ReadonlySet<string>, part: Part | undefined): Emphasis {
  const { sources, readers } = scene.wiring;
  const selected = [...selection].filter((id) => scene.nodes.has(id));
  // A wire from a Species only names it, so a chain ends there.
  const isOnward = (id: string): boolean => scene.nodes.get(id)!.definition?.role !== 'species';
  const upstream = reachedFrom(selected, sources, isOnward);
  const downstream = reachedFrom(selected, readers, isOnward);
  const litWires = new Set(
    [...scene.wires.values()].filter(({ from, to }) => upstream.has(to.nodeId) || downstream.has(from.nodeId)),
  );
  const litNodes = new Set([...selected, ...[...litWires].flatMap(({ from, to }) => [from.nodeId, to.nodeId])]);
  const others = part ? scene.parts.flatMap(({ own }) => own) : [];
  return { litNodes, litWires, faded: new Set(others.filter((id) => !part!.members.has(id) && !litNodes.has(id))) };
}
