import { labelOf } from '../appearance';
import { numberIn } from './drags';
import { canEnter } from './groups';
import type { Hit } from './hit';
import type { GraphView } from './view';
import { describeFacts, factsAt, specAt } from './wiring';

/** What to say about the thing that the pointer rests on. */
export function tipFor(view: GraphView, hit: Hit): string | undefined {
  const lines = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n');
  if ('node' in hit && hit.node.problems.length > 0)
    return lines(...hit.node.problems.slice(0, 5).map(({ message }) => message));
  switch (hit.on) {
    case 'port': {
      const spec = hit.port.side === 'in' ? specAt(view, hit.port) : undefined;
      const heading = `${labelOf(hit.port.name, spec) || 'Output'}: ${describeFacts(factsAt(view, hit.port))}`;
      return lines(
        heading,
        spec?.many && 'It takes many wires. To take one off, drag the wire itself near this end.',
        spec?.help,
      );
    }
    case 'wire':
      return `Carries ${describeFacts(hit.wire.facts)}`;
    case 'field':
      return lines(
        labelOf(hit.row.name, hit.row.spec),
        hit.row.spec.help,
        numberIn(hit) !== undefined && 'Drag to slide, or click to type.',
      );
    case 'fold':
      return hit.node.shape.isFolded ? 'Unfold (H)' : 'Fold to the title and the wired ports (H)';
    case 'more':
      return 'Show or hide the other inputs';
    case 'node':
      return lines(
        hit.node.caption,
        hit.node.definition?.help,
        canEnter(hit.node.definition) && 'Double-click to look inside.',
      );
    default:
      return undefined;
  }
}

export function cursorFor(hit: Hit): string {
  if (hit.on === 'field') return numberIn(hit) === undefined ? 'pointer' : 'ew-resize';
  const cursors = {
    port: 'crosshair',
    corner: 'nwse-resize',
    fold: 'pointer',
    more: 'pointer',
    wire: 'pointer',
    canvas: '',
  };
  return hit.on === 'node' || hit.on === 'annotation' ? 'grab' : cursors[hit.on];
}
