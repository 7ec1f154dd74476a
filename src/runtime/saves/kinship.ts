import { fail, quote } from '../../document/problems';
import { getOwn, type GraphDocument } from '../../document/types';

/** Enough of a graph to know it again after edits. */
export interface Outline {
  readonly title?: string;
  readonly dimensions: number;
  readonly species: readonly string[];
  /** The type of each top-level node, by its id. */
  readonly nodes: Readonly<Record<string, string>>;
}

/** The share of the smaller graph's other nodes that both must have. Under another title it is of the larger's. */
const SHARED = { sameTitle: 0.5, otherTitle: 0.8 };

export function outlineOf({ title, world, nodes }: GraphDocument, species: readonly string[]): Outline {
  return {
    ...(title && { title }),
    dimensions: world?.dimensions ?? 3,
    species,
    nodes: Object.fromEntries(Object.entries(nodes).map(([id, { type }]) => [id, type])),
  };
}

/** Says why a stored run is not of this graph, or of one that it was edited from. */
export function refuseStranger(what: 'save' | 'snapshot', theirs: Outline, ours: Outline, remedy = ''): void {
  const reason = whyStranger(theirs, ours);
  const title = theirs.title !== undefined && theirs.title !== ours.title ? `, ${quote(theirs.title)}` : '';
  if (reason) fail('format', `This ${what} is of another graph${title}: ${reason}.${remedy}`);
}

function whyStranger(theirs: Outline, ours: Outline): string | undefined {
  const listed = (names: readonly string[]): string => names.slice(0, 5).map(quote).join(', ') || 'none';
  if (theirs.species.length + ours.species.length > 0 && !theirs.species.some((name) => ours.species.includes(name)))
    return `its species are ${listed(theirs.species)}, and this graph's are ${listed(ours.species)}`;
  if (theirs.dimensions !== ours.dimensions)
    return `its world is ${theirs.dimensions}D, and this one is ${ours.dimensions}D`;
  const rulesOf = ({ nodes, species }: Outline): string[] => Object.keys(nodes).filter((id) => !species.includes(id));
  const sizes = [rulesOf(theirs).length, rulesOf(ours).length];
  const shared = rulesOf(theirs).filter((id) => getOwn(ours.nodes, id) === theirs.nodes[id]).length;
  const isRetitled = theirs.title !== undefined && ours.title !== undefined && theirs.title !== ours.title;
  const least = isRetitled ? SHARED.otherTitle * Math.max(...sizes) : SHARED.sameTitle * Math.min(...sizes);
  return shared >= least
    ? undefined
    : `besides their species it has ${sizes[0]} nodes and this graph ${sizes[1]}, with ${shared} in common`;
}
