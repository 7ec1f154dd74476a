import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { setInput } from '../../document/edits';
import { getOwn } from '../../document/types';
import { labelOf } from '../../editor/appearance';
import type { OwnFieldProps } from '../../editor/node-tools';
import { Row } from '../../editor/panels/fields/Row';
import { acceptedValue } from '../../editor/panels/fields/ValueField';
import './shapes.css';

/** A text of several lines, which counts as it is typed. One visit to the box is one step of undo. */
export default function LinesField({ store, id, node, input, problems, onClose }: OwnFieldProps): JSX.Element {
  const spec = store.definitionOf(node)!.inputs[input]!;
  const label = labelOf(input, spec);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (onClose) box.current!.select();
  }, []);
  const errors = problems.filter((problem) => problem.input === input).map(({ message }) => message);
  return (
    <Row {...{ label, errors }} help={spec.help} isWide>
      <span class="typed lines-field">
        <textarea
          ref={box}
          rows={2}
          aria-label={label}
          value={acceptedValue(spec, getOwn(node.inputs, input), spec.default) as string}
          onInput={({ currentTarget: { value } }) =>
            store.editGraph((graph) => setInput(graph, id, input, value), `lines ${id}`)
          }
          onBlur={() => store.endGesture()}
        />
      </span>
    </Row>
  );
}
