import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useId, useMemo, useRef } from 'preact/hooks';
import { parseFormula } from '../../../nodes/shared/formula/parse';
import type { Formula } from '../../../nodes/shared/formula/terms';
import { warningsOf } from '../../../nodes/shared/formula/warnings';
import { putNode, setInput } from '../../document/edits';
import { errorsIn, type Problem } from '../../document/problems';
import type { GraphNode } from '../../document/types';
import type { OwnFieldProps } from '../../editor/node-tools';
import { expressionOf } from '../../maths/conversion';
import { FormulaBox } from './FormulaBox';
import type { Mark } from './Highlighted';
import { PortFixes } from './PortFixes';
import { addSource, sourcesFor } from './sources';
import { Typeset } from './Typeset';
import { useLiveText } from './use-live-text';
import './formula.css';

/** The text of a Formula node, with what is wrong with it and how it reads. */
export default function FormulaEditor({ store, id, node, problems, onClose, typedAhead }: OwnFieldProps): JSX.Element {
  const stored = expressionOf(node);
  const gesture = `formula ${id}`;
  const live = useLiveText(stored, (text) => {
    if (text !== stored) store.editGraph((graph) => setInput(graph, id, 'expression', text), gesture);
  });
  const formula = parseFormula(live.text);
  const unclosed = live.text.split('(').length - live.text.split(')').length;
  const readable = formula.error && unclosed > 0 ? parseFormula(live.text + ')'.repeat(unclosed)) : formula;
  // While it cannot be typeset, the last that could stays, faded, so that the fields below stay still.
  const lastReadable = useRef(readable);
  if (!readable.error) lastReadable.current = readable;
  const messagesId = useId();
  // Found only when a name is being completed, and afresh after each edit, which may have added a node.
  const sources = useMemo(() => computed(() => sourcesFor(store, id)), [store, id]);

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
        findSources={() => sources.value}
        describedBy={messagesId}
        hasFocusAtFirst={onClose !== undefined}
        typedAhead={typedAhead}
        onInput={live.type}
        onWire={(source) => {
          live.flush();
          addSource(store, id, source, gesture);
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
      {!formula.error && live.text === stored && <PortFixes {...{ formula, node, change }} />}
    </div>
  );
}

/** A fault on a port is marked wherever the port is used. */
function marksOf({ span, input = '', severity }: Problem, { ports }: Formula): Mark[] {
  return (ports.get(input) ?? (span ? [span] : [])).map((each) => ({ ...each, severity }));
}
