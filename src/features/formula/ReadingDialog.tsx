import type { JSX } from 'preact';
import { parseFormula } from '../../../nodes/shared/formula/parse';
import type { DialogProps } from '../../app/feature';
import { orElse } from '../../document/problems';
import { labelOf } from '../../editor/appearance';
import { Highlighted } from './Highlighted';
import { readAsFormula, type Definition, type Reading } from '../../maths/reading';
import { groupInView } from './subjects';
import { Typeset } from './Typeset';
import './formula.css';

/** The selected rule or group, or else the open one, as a formula. */
export default function ReadingDialog({ store }: DialogProps): JSX.Element {
  const group = groupInView(store);
  if (!group) return <p class="empty">Select a rule or a group first.</p>;
  const reading = orElse<Reading | string>(
    () => readAsFormula(store.document.value, group.type, store.library),
    ({ problems }) => problems[0]!.message,
  );
  if (typeof reading === 'string') return <p class="error">Mend the group first. {reading}</p>;
  const { expression, definitions } = reading;
  const formula = parseFormula(expression);
  const given = definitions.flatMap((each) => each.given.map(([, text]) => text));
  const inputs = Object.entries(group.inputs).filter(([name]) => formula.ports.has(name) || given.includes(name));
  return (
    <div class="formula-reading">
      <p>
        <strong>{group.title}.</strong> {group.help}
      </p>
      <Typeset formula={formula} />
      <dl>
        {inputs.map(([name, { unit, help }]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              An input{unit && `, in ${unit}`}. {help}
            </dd>
          </div>
        ))}
        {definitions.map((definition) => (
          <div key={definition.name}>
            <dt>{definition.name}</dt>
            <dd>
              <Described {...definition} />
            </dd>
          </div>
        ))}
      </dl>
      <div class="formula-text">
        <Highlighted text={expression} marks={[]} />
        <textarea readOnly rows={1} aria-label="As the text of a Formula node" value={expression} />
      </div>
    </div>
  );
}

function Described({ title, output, given }: Definition): JSX.Element {
  return (
    <>
      {output === undefined ? `From ${title}` : `${labelOf(output)}, from ${title}`}
      {given.map(([input, text], index) => [
        index === 0 ? ', given ' : ', ',
        <code key={index}>{text}</code>,
        text !== input && ` as its ${labelOf(input).toLowerCase()}`,
      ])}
      .
    </>
  );
}
