import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { parseFormula } from '../../../nodes/shared/formula/parse';
import { spareNames } from '../../../nodes/shared/formula/ports';
import type { Formula } from '../../../nodes/shared/formula/terms';
import { warningsOf } from '../../../nodes/shared/formula/warnings';
import { putNode, renameInput, setInput } from '../../document/edits';
import { closestName, errorsIn, type Problem } from '../../document/problems';
import { getOwn, type GraphNode } from '../../document/types';
import { isWire } from '../../document/wires';
import type { OwnFieldProps } from '../../editor/node-tools';
import { Button } from '../../editor/panels/controls';
import { expressionOf } from './conversion';
import { FormulaBox } from './FormulaBox';
import type { Mark } from './Highlighted';
import { sourcesFor, wireSource } from './sources';
import { Typeset } from './Typeset';
import { useLiveText } from './use-live-text';
import './formula.css';

const MOST_SPARE = 4;

/** The text of a Formula node, with what is wrong with it and how it reads. */
export default function FormulaEditor({ store, id, node, problems, onClose }: OwnFieldProps): JSX.Element {
  const stored = expressionOf(node);
  const gesture = `formula ${id}`;
  const live = useLiveText(stored, (text) => {
    if (text !== stored) store.editGraph((graph) => setInput(graph, id, 'expression', text), gesture);
  });
  const formula = parseFormula(live.text);
  const unclosed = live.text.split('(').length - live.text.split(')').length;
  const readable = formula.error && unclosed > 0 ? parseFormula(live.text + ')'.repeat(unclosed)) : formula;
  // While it cannot be typeset, the last that could keeps its room, so that the fields below stay still.
  const lastReadable = useRef(readable);
  if (!readable.error) lastReadable.current = readable;
  const messagesId = useId();

  const written = node.inputs ?? {};
  // What the compiler found is about the stored text.
  const found = live.text === stored ? problems : [];
  const errors = formula.error ? [formula.error] : errorsIn(found);
  const warnings = formula.error ? [] : warningsOf(formula, written);
  const messages = errors.filter(({ input }) => input === 'expression');
  const finish = (): void => {
    live.flush();
    store.endGesture();
  };
  const change = (next: GraphNode): void => store.editGraph((graph) => putNode(graph, id, next));

  return (
    <div class="formula-editor">
      <FormulaBox
        text={live.text}
        marks={[...errors, ...warnings].flatMap((problem) => marksOf(problem, formula))}
        ports={Object.keys(written).filter((name) => name !== 'expression')}
        findSources={() => sourcesFor(store, id)}
        describedBy={messagesId}
        hasFocusAtFirst={onClose !== undefined}
        onInput={live.type}
        onWire={(source) => {
          live.flush();
          store.editGraph((graph) => wireSource(store, graph, id, source), gesture);
        }}
        onLeave={finish}
        onFinish={() => {
          finish();
          onClose?.();
        }}
      />
      <div id={messagesId} class="formula-messages" aria-live="polite">
        {messages.map(({ message }) => (
          <p key={message} class="field-error">
            {message}
          </p>
        ))}
        {onClose && messages.length === 0 && warnings[0] && <p class="formula-warning">{warnings[0].message}</p>}
      </div>
      <div class={readable.error && 'is-stale'}>
        <Typeset formula={lastReadable.current} />
      </div>
      {!formula.error && live.text === stored && <SparePorts {...{ formula, node, change }} />}
    </div>
  );
}

/** A fault on a port is marked wherever the port is used. */
function marksOf({ span, input = '', severity }: Problem, { ports }: Formula): Mark[] {
  return (ports.get(input) ?? (span ? [span] : [])).map((each) => ({ ...each, severity }));
}

interface SparePortsProps {
  readonly formula: Formula;
  readonly node: GraphNode;
  readonly change: (node: GraphNode) => void;
}

/** A name that the text has lost keeps its wire or value, until that is handed to a new name or removed. */
function SparePorts({ formula, node, change }: SparePortsProps): JSX.Element | null {
  const written = node.inputs ?? {};
  const spare = spareNames(formula, written).slice(0, MOST_SPARE);
  const unset = [...formula.ports.keys()].filter((name) => getOwn(written, name) === undefined);
  if (spare.length === 0) return null;
  return (
    <div class="formula-spare">
      {spare.map((name) => {
        const held = isWire(written[name]) ? 'wire' : 'value';
        const likeliest = name.length > 2 ? closestName(name, unset) : undefined;
        const heirs = likeliest === undefined ? unset.slice(0, MOST_SPARE / spare.length) : [likeliest];
        return [
          ...heirs.map((heir) => (
            <Button
              key={`to ${heir}`}
              class="chip"
              label={`Give ${name}’s ${held} to ${heir}`}
              onClick={() => change(renameInput(node, name, heir))}
            />
          )),
          <Button
            key="remove"
            class="chip"
            label={`Remove ${name}`}
            onClick={() => change(renameInput(node, name, undefined))}
          />,
        ];
      })}
    </div>
  );
}
