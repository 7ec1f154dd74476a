// The one obvious edit that mends a warning, where there is one.

import { connect, disconnect, insertOnWire, putNode, setInput, unusedName } from '../document/edits';
import type { Problem } from '../document/problems';
import { getOwn, type Graph, type GraphNode } from '../document/types';
import { sourcesOf } from '../document/upstream';
import { isWire, referencesOf, resolveReference, type WireSource } from '../document/wires';
import type { Definitions } from '../compiler/definitions';
import { maskedInput } from '../compiler/review/masks';
import { isGroup, type NodeDefinition } from '../sdk/node';
import { adaptedTo } from '../sdk/node';
import { definitionWithRole, idsWithRole, roleOf, type NodeRole } from '../sdk/roles';
import { labelOf } from './appearance';
import {
  crowdRuleAt,
  followerAmong,
  givesRegion,
  givesVelocity,
  leadOf,
  linksToHeed,
  withAvoider,
  withStartIn,
  withVelocityLed,
  type GoBetween,
} from './go-betweens';
import { furnishedLands, linksFrom, linksInto, withLandHeeded, withLinks, type Link } from './obvious-wires';

export interface Fix {
  readonly label: string;
  /** Changes the graph that holds the problem's node. */
  readonly apply: <G extends Graph>(graph: G) => G;
}

/** `graph` is the one that holds the problem's node, and `nameOf` gives the name that a node of it is shown by. */
export function fixFor(
  { code, path = [], input, remedy, isMendedByReset }: Problem,
  graph: Graph,
  definitions: Definitions,
  nameOf: (id: string) => string,
): Fix | undefined {
  const id = path.at(-1) ?? '';
  const node = getOwn(graph.nodes, id);
  if (!node) return undefined;
  const namesOf = (ids: readonly string[]): string => (ids.length === 1 ? nameOf(ids[0]!) : `${ids.length} nodes`);
  const labelAt = (holder: GraphNode | undefined, name: string): string =>
    labelOf(name, holder && getOwn(adaptedTo(holder, definitions.get(holder.type))?.inputs, name));
  const masked = maskedInput(definitions.get(node.type)?.inputs ?? {});
  if (masked !== undefined && ['unused', 'unwired', 'bypassed'].includes(code)) {
    const fix = masking(graph, definitions, id, masked, nameOf);
    if (fix) return fix;
  }
  if (code === 'unused') {
    const links = linksFrom(graph, definitions, id);
    const fix =
      leadingCrowd(graph, definitions, id, nameOf) ??
      wiring(`Wire it into ${namesOf(links.map(({ to }) => to))}`, links) ??
      steeringBy(graph, definitions, id, nameOf) ??
      startingIn(graph, definitions, id, nameOf) ??
      (path.length === 1 ? addingTerrain(graph, definitions, id) : undefined);
    return fix && { ...fix, apply: (open) => withLandHeeded(open, fix.apply(open), definitions) };
  }
  if (code === 'unheeded') {
    const [land] = furnishedLands(graph, definitions).keys();
    if (land === undefined) return undefined;
    const links = linksToHeed(graph, definitions, land, id);
    const label = `Wire ${nameOf(land)} into ${namesOf(links.map(({ to }) => to))}`;
    return wiring(label, links) ?? addingAvoider(graph, definitions, [id]);
  }
  if (code === 'wrong-quantity' && input !== undefined) return leadingVelocity(graph, definitions, id, input, nameOf);
  if (code === 'unwired' && input !== undefined) {
    const links = linksInto(graph, definitions, id, input);
    return wiring(`Wire in ${namesOf(links.map(({ from }) => from))}`, links);
  }
  if (isMendedByReset && input !== undefined) {
    if (isWire(getOwn(node.inputs, input)))
      return { label: `Disconnect ${labelAt(node, input)}`, apply: (open) => disconnect(open, id, input) };
    return { label: `Reset ${labelAt(node, input)}`, apply: (open) => setInput(open, id, input, undefined) };
  }
  if (!remedy || JSON.stringify(remedy.path.slice(0, -1)) !== JSON.stringify(path.slice(0, -1))) return undefined;
  const holder = remedy.path.at(-1)!;
  const name =
    roleOf(getOwn(graph.nodes, holder), definitions) === 'parameter'
      ? nameOf(holder)
      : labelAt(getOwn(graph.nodes, holder), remedy.input);
  return {
    label: remedy.label ?? `Set ${name} to ${String(remedy.value)}`,
    apply: (open) => setInput(open, holder, remedy.input, remedy.value),
  };
}

function goBetween(graph: Graph, definitions: Definitions, role: NodeRole): GoBetween {
  const definition = definitionWithRole(definitions, role);
  return { id: unusedName(graph.nodes, definition.type), definition };
}

function addingAvoider(graph: Graph, definitions: Definitions, species: readonly string[]): Fix {
  const avoider = goBetween(graph, definitions, 'avoider');
  return {
    label: `Add ${avoider.definition.title}`,
    apply: (open) => withAvoider(open, definitions, avoider, species),
  };
}

/** A loose obstacle or velocity reaches a species by way of a rule. */
function steeringBy(
  graph: Graph,
  definitions: Definitions,
  id: string,
  nameOf: (id: string) => string,
): Fix | undefined {
  const species = idsWithRole(graph, definitions, 'species').filter((each) => !graph.nodes[each]!.muted);
  const definition = definitions.get(graph.nodes[id]!.type);
  if (species.length > 0 && Object.values(definition?.outputs ?? {})[0] === 'obstacle')
    return addingAvoider(graph, definitions, species);
  if (species.length !== 1 || !givesVelocity(definition)) return undefined;
  return steeringWith(graph, definitions, { node: id }, { node: species[0]!, input: 'steering' }, nameOf);
}

/** A loose planner leads the crowd rule that is there. */
function leadingCrowd(
  graph: Graph,
  definitions: Definitions,
  id: string,
  nameOf: (id: string) => string,
): Fix | undefined {
  const planner = definitions.get(graph.nodes[id]!.type);
  if (planner?.role !== 'navigator') return undefined;
  const follower = followerAmong(graph, definitions, planner, idsWithRole(graph, definitions, 'species'));
  if (follower === undefined) return undefined;
  const { output, input } = leadOf(graph, definitions, planner, follower)!;
  return {
    label: `Lead ${nameOf(follower)} by it`,
    apply: (open) => connect(open, { node: id, output }, follower, input, false),
  };
}

/** A loose region is where a species starts, if just one has no place yet. */
function startingIn(
  graph: Graph,
  definitions: Definitions,
  id: string,
  nameOf: (id: string) => string,
): Fix | undefined {
  const [species, ...others] = idsWithRole(graph, definitions, 'species').filter(
    (each) => !graph.nodes[each]!.muted && referencesOf(graph.nodes[each]!.inputs?.spawn).length === 0,
  );
  if (species === undefined || others.length > 0 || !givesRegion(definitions.get(graph.nodes[id]!.type)))
    return undefined;
  const filler = goBetween(graph, definitions, 'filler');
  return { label: `Start ${nameOf(species)} in it`, apply: (open) => withStartIn(open, filler, id, species) };
}

function steeringWith(
  graph: Graph,
  definitions: Definitions,
  velocity: WireSource,
  end: { readonly node: string; readonly input: string },
  nameOf: (id: string) => string,
): Fix {
  const accelerator = goBetween(graph, definitions, 'accelerator');
  const crowdRule = crowdRuleAt(graph, definitions, end.node, end.input);
  return {
    label: `Lead it through ${crowdRule === undefined ? accelerator.definition.title : nameOf(crowdRule)}`,
    apply: (open) => withVelocityLed(open, definitions, accelerator, velocity, end),
  };
}

/** For a velocity that is wired straight into a list of forces. */
function leadingVelocity(
  graph: Graph,
  definitions: Definitions,
  id: string,
  input: string,
  nameOf: (id: string) => string,
): Fix | undefined {
  const definitionOf = (each: string): NodeDefinition | undefined =>
    definitions.get(getOwn(graph.nodes, each)?.type ?? '');
  const sources = referencesOf(getOwn(graph.nodes[id]!.inputs, input)).map((each) => resolveReference(graph, each));
  const index = sources.findIndex(({ node, output }) => givesVelocity(definitionOf(node), output));
  if (index < 0 || !getOwn(definitionOf(id)?.inputs, input)?.many) return undefined;
  const cut = disconnect(graph, id, input, index);
  const { label, apply } = steeringWith(cut, definitions, sources[index]!, { node: id, input }, nameOf);
  return { label, apply: (open) => apply(disconnect(open, id, input, index)) };
}

/** A mask takes its feature's place in the Terrain. A wire beside that one would mask nothing. */
function masking(
  graph: Graph,
  definitions: Definitions,
  id: string,
  input: string,
  nameOf: (id: string) => string,
): Fix | undefined {
  const [terrain] = idsWithRole(graph, definitions, 'terrain');
  if (terrain === undefined) return undefined;
  const taker = { node: terrain, input: 'features' };
  const featuresOf = (open: Graph): string[] => sourcesOf(open, getOwn(open.nodes, taker.node)?.inputs?.[taker.input]);
  const wired = sourcesOf(graph, graph.nodes[id]!.inputs?.[input]);
  const [feature, ...others] = wired.length > 0 ? wired : featuresOf(graph).filter((each) => each !== id);
  if (feature === undefined || others.length > 0 || !featuresOf(graph).includes(feature)) return undefined;
  return {
    label: `Put it between ${nameOf(feature)} and ${nameOf(taker.node)}`,
    apply(open) {
      const own = featuresOf(open).indexOf(id);
      const cut = own < 0 ? open : disconnect(open, taker.node, taker.input, own);
      return insertOnWire(cut, { ...taker, index: featuresOf(cut).indexOf(feature) }, { node: id }, input);
    },
  };
}

/** A feature needs a Terrain, and a graph has only one. */
function addingTerrain(graph: Graph, definitions: Definitions, id: string): Fix | undefined {
  const terrain = definitionWithRole(definitions, 'terrain');
  const groups = [...definitions.values()].filter(isGroup);
  const isFeature = Object.values(definitions.get(graph.nodes[id]!.type)?.outputs ?? {})[0] === 'feature';
  if (!isFeature || [graph, ...groups].some((each) => idsWithRole(each, definitions, 'terrain').length > 0))
    return undefined;
  return {
    label: `Add a ${terrain.title}`,
    apply(open) {
      const added = unusedName(open.nodes, terrain.type);
      const withLand = putNode(open, added, { type: terrain.type });
      const masked = new Set(
        Object.values(open.nodes).flatMap(({ inputs = {} }) => Object.values(inputs).flatMap(referencesOf)),
      );
      const loose = Object.keys(open.nodes).filter((each) => !masked.has(each));
      return withLinks(
        withLand,
        loose.flatMap((each) => linksFrom(withLand, definitions, each)).filter(({ to }) => to === added),
      );
    },
  };
}

function wiring(label: string, links: readonly Link[]): Fix | undefined {
  return links.length > 0 ? { label, apply: (graph) => withLinks(graph, links) } : undefined;
}
