import { settingsOf, type GraphNode, type Json, type Pair, type Triple } from '../document/types';
import { surfaceAt } from '../ir/scene';
import type { NodeDefinition } from '../sdk/node';
import { onFootIn } from '../sdk/on-foot';
import { idsWithRole } from '../sdk/roles';
import { aboveRoofs, lowestSite } from './siting';
import { scaleOf, sizedInputs, sizingOf, toCentimetres, USUAL_SIZE, grown, type Site } from './sizing';
import type { EditorStore } from './store';

/** A flier's place is lifted over the ground, but no higher than this share of the world's height. */
const HIGHEST = 0.9;

/** `taker` is the top-level node that the new one is to feed, if that is known. */
export function siteIn(store: EditorStore, taker?: string): Site {
  const document = store.document.peek();
  const isOnFoot = onFootIn(document, store.definitions.peek())(store.trail.peek()[0] ?? taker);
  const { world } = settingsOf(document);
  const species = idsWithRole(document, store.definitions.peek(), 'species')
    .map((id) => document.nodes[id]!)
    .filter(({ muted }) => !muted);
  const isForFliers =
    world.dimensions === 3 && species.length > 0 && species.every(({ inputs }) => inputs?.movement !== 'walk');
  return { world, ground: store.ground.peek(), isOnFoot, isForFliers, standing: store.standing.peek() };
}

/** A node as the editor adds it: with its starters written in, and with its places and lengths suited to the site. */
export function newNode(definition: NodeDefinition, site?: Site): GraphNode {
  const { type, inputs } = definition;
  const starters = Object.entries(inputs).flatMap(([name, { starter }]) =>
    starter === undefined ? [] : [[name, starter]],
  );
  const suited = site
    ? { ...sizedInputs(definition, scaleOf(site.world), site.isForFliers), ...placedInputs(definition, site) }
    : {};
  const lifted = site && definition.outputs.shape ? aboveRoofs(suited, site) : {};
  const changed = Object.entries({ ...suited, ...lifted }).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(inputs[name]!.starter ?? inputs[name]!.default),
  );
  const written = [...starters, ...changed];
  return written.length > 0 ? { type, inputs: Object.fromEntries(written) } : { type };
}

function placedInputs(definition: NodeDefinition, site: Site): Record<string, Json> {
  const { world, ground, isOnFoot } = site;
  const { across, up } = scaleOf(world);
  const isFeature = Object.values(definition.outputs).includes('feature');
  const places = Object.entries(definition.inputs).flatMap(([name, spec]) => {
    const { start = spec.starter ?? spec.default, growth } = sizingOf(definition, name) ?? {};
    if (!spec.isPlace || start === undefined) return [];
    // What grows in step with the world takes its shape too.
    const [wide, deep] = ([0, 2] as const).map((axis) =>
      growth === undefined ? world.size[axis] / USUAL_SIZE[axis] : grown(across, growth),
    ) as [number, number];
    const given = (spec.type === 'vec3' ? [start] : start) as (Pair | Triple)[];
    const spread = given.map((point): Pair => [point[0] * wide, point.at(-1)! * deep]);
    const onMap = isFeature ? lowestSite(spread, definition, site) : spread;
    const points = onMap.map((point, index) => {
      const [x, z] = point.map((metres) => toCentimetres(Number(metres.toPrecision(3)))) as [number, number];
      if (spec.type === 'outline') return [x, z];
      const floor = isFeature ? 0 : surfaceAt(ground, x, z);
      const lift = isOnFoot ? 0 : given[index]![1] * up;
      return [x, Math.max(floor, Math.min(floor + lift, world.size[1] * HIGHEST)), z].map(toCentimetres);
    });
    return [[name, spec.type === 'vec3' ? points[0]! : points] as const];
  });
  return Object.fromEntries(places);
}

export function withPreset(node: GraphNode, { presets }: NodeDefinition, preset: string | undefined): GraphNode {
  return preset === undefined ? node : { ...node, inputs: { ...node.inputs, ...presets?.[preset] } };
}
