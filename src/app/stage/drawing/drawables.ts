import { putNode } from '../../../document/edits';
import { newId } from '../../../document/grouping';
import type { GraphDocument, GraphNode, Json, Pair, World } from '../../../document/types';
import { newNode } from '../../../editor/new-node';
import { linksFrom, withLandHeeded, withLinks } from '../../../editor/obvious-wires';
import { scaleOf, sizedInputs, sizingOf, toCentimetres } from '../../../editor/sizing';
import { areaOf, gapBetween } from '../../../geometry/segments';
import { addFeature } from '../../../maps/features';
import type { NodeDefinition } from '../../../sdk/node';
import { discInput } from '../places';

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

const LEAST_SCALE = 0.2;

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

/** How many times larger than usual a drawing is. A line has no width to tell by, so it goes by the world. */
function scaleOfDrawing({ definition, input, shape }: Drawable, points: readonly Pair[]): number | undefined {
  if (shape === 'line') return undefined;
  const usualRadius = sizingOf(definition, 'radius')?.start ?? definition.inputs.radius?.default;
  if (shape === 'disc') return gapBetween(points[0]!, points[1]!) / (usualRadius as number);
  const { start = definition.inputs[input]!.default, growth = 1 } = sizingOf(definition, input) ?? {};
  const ratio = Math.sqrt(Math.abs(areaOf(points) / areaOf(start as Pair[])));
  // An outline that crosses itself may have next to no area.
  return ratio > 1 ? ratio ** (1 / growth) : Math.max(ratio, LEAST_SCALE);
}

/** `heightAt` is for a line whose points have heights. */
export function nodeFor(
  kind: Drawable,
  points: readonly Pair[],
  isLoop: boolean,
  heightAt: (point: Pair) => number,
  world: World,
  isForFliers = false,
): GraphNode {
  const { definition, input, shape } = kind;
  const hasHeights = definition.inputs[input]!.type === 'points';
  const written = points.map((point) =>
    (hasHeights ? [point[0], heightAt(point), point[1]] : point).map(toCentimetres),
  );
  const node = newNode(definition);
  const sizes = sizedInputs(definition, scaleOf(world, scaleOfDrawing(kind, points)), isForFliers);
  const [x, z] = written[0]!;
  const drawn: Record<string, Json> =
    shape === 'disc'
      ? { [input]: [x!, 0, z!], radius: toCentimetres(gapBetween(points[0]!, points[1]!)) }
      : { [input]: written };
  return { ...node, inputs: { ...node.inputs, ...sizes, ...drawn, ...(kind.mayClose && { closed: isLoop }) } };
}

/** Adds a drawn node to the top level, and wires it where it plainly belongs. */
export function addDrawn(
  document: GraphDocument,
  definitions: ReadonlyMap<string, NodeDefinition>,
  { isTerrain }: Drawable,
  node: GraphNode,
): ReturnType<typeof addFeature> {
  if (isTerrain) {
    const feature = addFeature(document, definitions, node);
    return { ...feature, document: withLandHeeded(document, feature.document, definitions) };
  }
  const id = newId(document, node.type);
  const added = putNode(document, id, node);
  const links = linksFrom(added, definitions, id);
  return { document: withLinks(added, links), id, isWired: links.length > 0 };
}
