import { changePort, type PortPlace } from '../../document/grouping';
import { fail, quote } from '../../document/problems';
import { getOwn, type GraphDocument } from '../../document/types';

export type Side = PortPlace['side'];

/** Renames a port of one of the document's groups, and with it every wire and value that names the port. */
export function renamePort(
  document: GraphDocument,
  groupName: string,
  side: Side,
  from: string,
  to: string,
): GraphDocument {
  const ports = getOwn(document.groups, groupName)![side];
  if (to === from) return document;
  if (to === '') fail('bad-value', 'A port needs a name.');
  if (ports.some((port) => port.name === to)) fail('bad-value', `There is already a port named ${quote(to)}.`);

  return changePort(document, { group: groupName, side, name: from }, to);
}
