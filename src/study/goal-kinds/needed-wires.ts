import { library } from '../../../nodes';
import { literalKey, outputKey, type FlatGraph } from '../../compiler/expand';
import type { NeededWire } from '../../document/goal';
import { didYouMean, fail, quote } from '../../document/problems';
import { getOwn } from '../../document/types';
import { portOn } from '../goal-text';
import { titleOfSite, type Site } from './sites';
import type { Trial } from './trial';

interface End {
  readonly name: string;
  readonly port: string | undefined;
  readonly title: string;
  /** The nodes that it may stand for. */
  readonly sites: readonly Site[];
}

/** Names the first wire that is not there. A type that is named twice stands for the same node each time. */
export function missingWire(wires: readonly NeededWire[], trial: Trial): string | undefined {
  const { graph } = trial.simulation;
  const narrowed = new Map<string, readonly Site[]>();
  for (const wire of wires) {
    const from = endOf(wire.from, 'outputs', trial);
    const to = endOf(wire.to, 'inputs', trial);
    const absent = [from, to].find(({ sites }) => sites.length === 0);
    if (absent) return `There is no ${absent.title}, or it is muted`;
    const pairs = (narrowed.get(to.name) ?? to.sites).flatMap((taker) => {
      const arriving = outputsReaching(graph, taker, to.port);
      const givers = (narrowed.get(from.name) ?? from.sites).filter((giver) => {
        const key = graph.nodes.has(outputKey(giver.key)) ? outputKey(giver.key) : giver.key;
        const ports = from.port === undefined ? Object.keys(giver.definition.outputs) : [from.port];
        return ports.some((port) => arriving.has(literalKey(key, port)));
      });
      return givers.map((giver) => ({ giver, taker }));
    });
    if (pairs.length === 0)
      return `It needs a wire from ${portOn(from.title, from.port)} to ${portOn(to.title, to.port)}`;
    narrowed.set(from.name, [...new Set(pairs.map(({ giver }) => giver))]);
    narrowed.set(to.name, [...new Set(pairs.map(({ taker }) => taker))]);
  }
  return undefined;
}

function endOf(reference: string, side: 'inputs' | 'outputs', { document, sites: all }: Trial): End {
  const dot = getOwn(document.nodes, reference) ? -1 : reference.lastIndexOf('.');
  const name = dot < 0 ? reference : reference.slice(0, dot);
  const port = dot < 0 ? undefined : reference.slice(dot + 1);
  const kind = library.get(name);
  const sites = all.filter(({ id, node }) => (kind ? node.type === name : id === name));
  const title = kind?.title ?? (sites[0] ? titleOfSite(sites[0]) : getOwn(document.nodes, name)?.title || quote(name));
  const ports = sites[0]?.definition[side];
  // A formula's inputs are whatever the student has typed.
  if (port !== undefined && ports && !getOwn<unknown>(ports, port) && sites[0]!.definition.role !== 'formula')
    fail('bad-wire', `${title} has no port ${quote(port)}.${didYouMean(port, Object.keys(ports))}`);
  return { name, port, title, sites };
}

/** By way of any reroutes and edges of groups. With no input, those that reach any. */
function outputsReaching({ nodes }: FlatGraph, { key }: Site, input: string | undefined): Set<string> {
  const { wires } = nodes.get(key)!;
  const open = input === undefined ? [...wires.values()].flat() : [...(wires.get(input) ?? [])];
  const found = new Set<string>();
  for (const { node, output } of open) {
    if (found.has(literalKey(node, output))) continue;
    found.add(literalKey(node, output));
    const source = nodes.get(node)!;
    if (!source.primitive) open.push(...(source.wires.get(output) ?? []));
    else if (source.primitive.role === 'reroute') open.push(...(source.wires.get('value') ?? []));
  }
  return found;
}
