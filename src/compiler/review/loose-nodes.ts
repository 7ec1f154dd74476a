import { quote, warning, type Problem } from '../../document/problems';
import { holdsMesh, WIRE_TYPE_NAMES, type WireType } from '../../sdk/ports';
import { isNamedAsForce } from '../../sdk/quantities';
import type { GraphBuild } from '../build';
import { keyOf, outputKey, type FlatGraph, type FlatNode } from '../expand';
import { maskedInput } from './masks';

const ADVICE: Partial<Record<WireType, string>> = {
  obstacle:
    'Nobody heeds this obstacle, so agents pass through it. Wire it into a rule that takes obstacles, such as Avoid.',
  field:
    'No agent reads this field, adds to it or takes from it. Wire it into Read Field, Add to Field or Take from Field.',
  region: 'This feeds nothing, so it has no effect. To start agents in it, wire it into Spawn in Region.',
  feature: 'This feature is not part of the land. Wire it into a Terrain to see it.',
};

/** By type, the input of a Species where such a wire belongs. */
const SPECIES_INPUTS: Partial<Record<WireType, string>> = {
  life: 'life',
  motion: 'motion',
  spawn: 'spawn',
  clips: 'clips',
};

/** Warns at the end of each chain of nodes that reaches nothing which runs. */
export function looseNodes(graph: FlatGraph, build: GraphBuild): Problem[] {
  const accounted = new Set<string>();
  const account = (node: FlatNode): void => {
    for (let depth = node.path.length; depth > 0; depth--)
      if (accounted.size === accounted.add(keyOf(node.path.slice(0, depth))).size) return;
  };
  if (build.running().length === graph.nodes.size && graph.mutedFeeds.length === 0) return [];
  build.running().forEach(account);
  // A game reads them by their ids.
  if (graph.isInGame) build.upstreamOf(build.parts.offered.map(({ node }) => node)).forEach(account);
  const forMuted = graph.mutedFeeds.flatMap(([species, key]) => {
    const node = graph.nodes.get(key);
    return node && !accounted.has(key.replace(/#out$/, '')) ? { species, node } : [];
  });
  build.upstreamOf(forMuted.map(({ node }) => node)).forEach(account);
  // A group with no outputs is scenery, which is meant only to be seen. So is a mesh, until something runs.
  const isEmpty = build.running().length === 0;
  const isScenery = ({ inputs, outputs }: FlatNode): boolean =>
    Object.keys(outputs).length === 0 || (isEmpty && holdsMesh(inputs));
  const loose = [...graph.nodes.values()].filter(
    (node) =>
      !node.isFixed &&
      !node.isGroupOutput &&
      !accounted.has(node.key) &&
      (node.path.length === 1 || accounted.has(keyOf(node.path.slice(0, -1)))),
  );
  const feeding = new Set(loose.flatMap((node) => [...node.wires.values()].flat().map((wire) => wire.node)));
  const isEnd = (node: FlatNode): boolean => !feeding.has(node.key) && !feeding.has(outputKey(node.key));
  const ends = loose.filter(isEnd);
  build.upstreamOf(ends).forEach(account);
  // A loop through a memory has no end, so its first node stands for it.
  for (const node of loose) {
    if (accounted.has(node.key)) continue;
    ends.push(node);
    build.upstreamOf([node]).forEach(account);
  }
  return [
    ...forMuted.map(({ species, node: { path, isGroupOutput } }) =>
      warning('no-effect', `This has no effect while the species ${quote(species)} is muted.`, {
        path: isGroupOutput ? path.slice(0, -1) : path,
      }),
    ),
    ...ends.filter((node) => build.hasBuilt(node) && !isScenery(node)).map(warningFor),
  ];
}

function warningFor(node: FlatNode): Problem {
  const input = maskedInput(node.inputs);
  return input && !node.wires.has(input)
    ? warning('unwired', 'It has no feature. Drop it on the wire from a feature to the Terrain.', {
        path: node.path,
        input,
      })
    : warning('unused', messageFor(node), { path: node.path });
}

function messageFor(node: FlatNode): string {
  const outputs = Object.entries(node.outputs);
  // A node that gives a life does nothing until that is wired, whichever output comes first.
  const [name, type] = outputs.find(([, each]) => each === 'life') ?? outputs[0]!;
  const input = isNamedAsForce(name) ? 'steering' : SPECIES_INPUTS[type];
  const otherwise = node.outputs.waypoint ? ", or its waypoint into a Pedestrian's goal" : '';
  const remedy = input
    ? `Wire it into a Species' ${input}${otherwise}.`
    : name === 'velocity'
      ? "Lead it through Match Velocity or ORCA into a Species' steering."
      : node.primitive?.role === 'reporter'
        ? "Wire it into a Species' events."
        : `Wire it into an input that takes ${WIRE_TYPE_NAMES[type]}.`;
  return ADVICE[type] ?? `This feeds nothing, so it has no effect. ${remedy}`;
}
