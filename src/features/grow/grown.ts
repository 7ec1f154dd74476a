import { setInput } from '../../document/edits';
import { formatCount } from '../../document/limits';
import { getOwn, settingsOf, type GraphDocument } from '../../document/types';

/** The typed count of the node that the document's `grow` key names, if it has one. */
export function countToGrow({ grow, nodes }: GraphDocument): number | undefined {
  const count = typeof grow === 'string' ? getOwn(nodes, grow)?.inputs?.count : undefined;
  return typeof count === 'number' && count >= 1 ? Math.round(count) : undefined;
}

/** The same graph with more agents, in a world that is wider and longer so that they have as much room. */
export function grownTo(document: GraphDocument, count: number): GraphDocument {
  const typed = countToGrow(document);
  if (typed === undefined || count <= typed) return document;
  const [width, height, length] = settingsOf(document).world.size;
  const stretch = Math.sqrt(count / typed);
  const world = { ...document.world, size: [width * stretch, height, length * stretch] as const };
  return { ...setInput(document, document.grow as string, 'count', count), world };
}

/** How the run differs from what the graph shows. Undefined while it does not. */
export function describeGrown(document: GraphDocument, count: number): string | undefined {
  const typed = countToGrow(document);
  if (typed === undefined || count <= typed) return undefined;
  const describe = (agents: number): string => {
    const [width, , length] = settingsOf(grownTo(document, agents)).world.size;
    return `${formatCount(agents)} in ${formatCount(Math.round(width))} × ${formatCount(Math.round(length))} m`;
  };
  return `The run has grown to ${describe(count)}. Count and World size hold where it starts: ${describe(typed)}.`;
}
