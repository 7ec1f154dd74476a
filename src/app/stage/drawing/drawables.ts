import { putNode } from '../../../document/edits';
import { newId } from '../../../document/grouping';
import type { GraphDocument, GraphNode, Json, Pair } from '../../../document/types';
import { newNode } from '../../../editor/new-node';
import { linksFrom, withLinks } from '../../../editor/obvious-wires';
import { gapBetween } from '../../../geometry/segments';
import { addFeature } from '../../../maps/features';
import type { NodeDefinition } from '../../../sdk/node';
import { discInput, toCentimetres } from '../places';

/** A node that can be drawn, and the input that takes the drawing. */
export interface Drawable {
  readonly definition: NodeDefinition;
  readonly input: string;
  /** A disc is drawn as its centre and a point of its rim. */
  readonly shape: 'area' | 'line' | 'disc';
  readonly isTerrain: boolean;
  /** Whether it is a line that may be a loop. */
  readonly mayClose?: boolean;
}

export const FEWEST_POINTS: Readonly<Record<Drawable['shape'], number>> = { area: 3, line: 2, disc: 2 };

function drawableOf(definition: NodeDefinition): Drawable | undefined {
  const inputs = Object.entries(definition.inputs);
  if (inputs.some(([, { holds }]) => holds === 'heightmap')) return undefined;
  const isTerrain = Object.values(definition.outputs).includes('feature');
  const [input, spec] = inputs.find(([, { type }]) => type === 'outline' || type === 'points') ?? [];
  const mayClose = definition.inputs.closed?.type === 'bool';
  if (input !== undefined)
    return { definition, input, isTerrain, mayClose, shape: (spec?.min ?? 0) >= 3 ? 'area' : 'line' };
  const centre = discInput(definition);
  return centre === undefined ? undefined : { definition, input: centre, isTerrain, shape: 'disc' };
}

/** Every node with an outline, a line, or a centre and a radius on the map. */
export function drawablesAmong(definitions: readonly NodeDefinition[]): Drawable[] {
  return definitions
    .flatMap((each) => drawableOf(each) ?? [])
    .sort((a, b) => a.definition.title.localeCompare(b.definition.title));
}

/** A disc keeps the proportions of its defaults. */
function discInputs({ definition, input }: Drawable, [centre, rim]: readonly Pair[]): Record<string, Json> {
  const scale = gapBetween(centre!, rim!) / (definition.inputs.radius!.default as number);
  const lengths = Object.entries(definition.inputs).flatMap(([name, { unit, starter, default: usual }]) => {
    const length = starter ?? usual;
    return unit === 'm' && typeof length === 'number' && length !== 0 ? [[name, toCentimetres(length * scale)]] : [];
  });
  return { ...Object.fromEntries(lengths), [input]: [toCentimetres(centre![0]), 0, toCentimetres(centre![1])] };
}

/** `heightAt` is for a line whose points have heights. */
export function nodeFor(
  kind: Drawable,
  points: readonly Pair[],
  isLoop: boolean,
  heightAt: (point: Pair) => number,
): GraphNode {
  const { definition, input, shape } = kind;
  const hasHeights = definition.inputs[input]!.type === 'points';
  const written = points.map((point) =>
    (hasHeights ? [point[0], heightAt(point), point[1]] : point).map(toCentimetres),
  );
  const node = newNode(definition);
  const drawn = shape === 'disc' ? discInputs(kind, points) : { [input]: written };
  return { ...node, inputs: { ...node.inputs, ...drawn, ...(kind.mayClose && { closed: isLoop }) } };
}

/** Adds a drawn node to the top level, and wires it where it plainly belongs. */
export function addDrawn(
  document: GraphDocument,
  definitions: ReadonlyMap<string, NodeDefinition>,
  { isTerrain }: Drawable,
  node: GraphNode,
): ReturnType<typeof addFeature> {
  if (isTerrain) return addFeature(document, definitions, node);
  const id = newId(document, node.type);
  const added = putNode(document, id, node);
  const links = linksFrom(added, definitions, id);
  return { document: withLinks(added, links), id, isWired: links.length > 0 };
}
