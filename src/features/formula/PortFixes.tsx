import type { JSX } from 'preact';
import { portsOf, spareNames } from '../../../nodes/shared/formula/ports';
import type { Formula } from '../../../nodes/shared/formula/terms';
import { renameInput, withInput } from '../../document/edits';
import { closestName } from '../../document/problems';
import { getOwn, type GraphNode } from '../../document/types';
import { isWire } from '../../document/wires';
import { Button } from '../../editor/panels/controls';

const MOST_OFFERED = 4;

interface PortFixesProps {
  readonly formula: Formula;
  readonly node: GraphNode;
  readonly change: (node: GraphNode) => void;
}

/** A name that the text has lost keeps its wire or value, until that is handed to a new name or removed. */
export function PortFixes({ formula, node, change }: PortFixesProps): JSX.Element {
  const written = node.inputs ?? {};
  const spare = spareNames(formula, written).slice(0, MOST_OFFERED);
  const unset = [...formula.ports.keys()].filter((name) => getOwn(written, name) === undefined);
  const fixes = spare.flatMap((name): [string, GraphNode][] => {
    const held = isWire(written[name]) ? 'wire' : 'value';
    const likeliest = name.length > 2 ? closestName(name, unset) : undefined;
    const heirs = likeliest === undefined ? unset.slice(0, MOST_OFFERED / spare.length) : [likeliest];
    return [
      ...heirs.map((heir): [string, GraphNode] => [`Give ${name}’s ${held} to ${heir}`, renameInput(node, name, heir)]),
      [`Remove ${name}`, renameInput(node, name, undefined)],
    ];
  });
  // Its field shows a zero already, so typing one there changes nothing.
  if (unset.length > 0 && spare.length === 0) {
    const ports = portsOf(formula, written);
    const kept = unset.reduce((result, name) => withInput(result, name, ports[name]!.default), node);
    fixes.push([`Keep ${unset.length > MOST_OFFERED ? `${unset.length} inputs` : unset.join(', ')} at zero`, kept]);
  }
  return (
    <div class="formula-fixes">
      {fixes.map(([label, fixed]) => (
        <Button key={label} class="chip" label={label} onClick={() => change(fixed)} />
      ))}
    </div>
  );
}
