import type { Definitions } from '../compiler/definitions';
import { getOwn, settingsOf } from '../document/types';
import type { Graph, GraphDocument, GraphNode, InputEntry } from '../document/types';
import { isWire, referencesOf } from '../document/wires';
import { labelOf } from './appearance';
import { nameIn } from './node-names';
import { adaptedTo } from '../sdk/node';
import { formatValue } from './canvas/values';

interface Difference {
  /** The top-level node of B that it is about, if there is one. */
  readonly node?: string;
  readonly text: string;
}

/** What B does that A does not. Layout and titles do not count, and twins share their seed. */
export function differencesBetween(a: GraphDocument, b: GraphDocument, definitions: Definitions): Difference[] {
  const settings = (document: GraphDocument): Record<string, InputEntry> => {
    const { timeStep, world } = settingsOf(document);
    return { timeStep, worldSize: world.size, edges: world.edges, dimensions: world.dimensions };
  };
  const before = settings(a);
  const after = settings(b);
  const inGroups = keysOfBoth(a.groups, b.groups).flatMap((name) => {
    const first = getOwn(a.groups, name);
    const second = getOwn(b.groups, name);
    if (!first || !second) return [];
    const ports = isSame([first.inputs, first.outputs], [second.inputs, second.outputs])
      ? []
      : [{ text: 'its ports differ' }];
    return [...ports, ...inGraph(first, second, definitions)].map(({ text }) => ({
      text: `In ${second.title ?? name}: ${text}`,
    }));
  });
  return [
    ...Object.keys(after).flatMap((name) => change(labelOf(name), before[name], after[name]).map((text) => ({ text }))),
    ...inGraph(a, b, definitions),
    ...inGroups,
  ];
}

function inGraph(a: Graph, b: Graph, definitions: Definitions): Difference[] {
  return keysOfBoth(a.nodes, b.nodes).flatMap((id): Difference[] => {
    const first = getOwn(a.nodes, id);
    const second = getOwn(b.nodes, id);
    if (!second) return [{ text: `${nameIn(a, id, definitions)} removed` }];
    const title = nameIn(b, id, definitions);
    if (!first) return [{ node: id, text: `${title} added` }];
    if (first.type !== second.type) return [{ node: id, text: `${nameIn(a, id, definitions)} → ${title}` }];
    const inputs = keysOfBoth(first.inputs, second.inputs).flatMap((name) => {
      const spec = getOwn(adaptedTo(second, definitions.get(second.type))?.inputs, name);
      const usual = spec?.default;
      const entryOf = (node: GraphNode): InputEntry | undefined => getOwn(node.inputs, name) ?? usual;
      const isAsTyped = spec?.label === name;
      const label = isAsTyped ? name : labelOf(name).toLowerCase();
      return change(`${title} ${label}`, entryOf(first), entryOf(second));
    });
    const muting = !first.muted === !second.muted ? [] : [`${title} ${second.muted ? 'muted' : 'unmuted'}`];
    return [...muting, ...inputs].map((text) => ({ node: id, text }));
  });
}

function change(subject: string, before: InputEntry | undefined, after: InputEntry | undefined): string[] {
  if (isSame(before, after)) return [];
  const [from, to] = [before, after].map((entry) =>
    entry === undefined ? 'nothing' : isWire(entry) ? referencesOf(entry).join(', ') : formatValue(entry),
  );
  return [from === to ? `${subject} differs` : `${subject}: ${from} → ${to}`];
}

function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

function keysOfBoth(a: object = {}, b: object = {}): string[] {
  return [...new Set([...Object.keys(b), ...Object.keys(a)])];
}
