import type { JSX } from 'preact';
import { keyOf } from '../../compiler/expand';
import type { EditorStore } from '../../editor/store';
import type { Finding } from '../../simulation/probe/finding';
import { gapBetween, shown, sizeOf } from './digits';
import { outputAt, Worksheet, type Line, type Step, type Subject } from './lines';
import type { ProbeState } from './probe-state';

const MOST_STEPS = 48;

export function LineText({ name, sum, result, remark }: Line): JSX.Element {
  return (
    <span class="why-line">
      {name && `${name} = `}
      {sum?.map((part) => (typeof part === 'string' ? part : <var title={part.name}>{part.text}</var>))}
      {sum && ' = '}
      <strong>{result}</strong>
      {remark && ' '}
      {remark && <small>{remark}</small>}
    </span>
  );
}

function Lines({ step, neighbour }: { step: Step; neighbour: string | undefined }): JSX.Element {
  return (
    <>
      {step.isPerNeighbour && neighbour && <span class="why-whose">{neighbour}</span>}
      {step.lines.map((line) => (
        <LineText key={line.name} {...line} />
      ))}
    </>
  );
}

interface WorkingProps {
  readonly store: EditorStore;
  readonly probe: ProbeState;
  readonly finding: Finding;
  readonly subject: Subject;
}

/** One node's formula, and what it comes to for the asked agent. */
export function Outcome({ store, probe, finding, subject }: WorkingProps): JSX.Element {
  const sheet = new Worksheet(store, finding, probe.neighbourIn(finding));
  const { formula } = subject.definition;
  const head = sheet.headOf(subject);
  const rule = probe.rules.all.value.find(({ path }) => keyOf(path) === keyOf(subject.path));
  const force = rule && finding.rules.get(rule.key);
  const own = outputAt(finding, subject.path, subject.node, Object.keys(subject.definition.outputs)[0] ?? '');
  const isChanged = force && own?.kind === 'single' && gapBetween(force, own.value) > 1e-4 * sizeOf(own.value);
  return (
    <div class="formula">
      {formula && <p class="muted">{formula}</p>}
      <Lines step={head} neighbour={sheet.neighbour} />
      {isChanged && (
        <LineText
          name="its force"
          result={shown(force).text}
          remark="after any sum’s weight, and level for one that cannot climb"
        />
      )}
    </div>
  );
}

/** The same for each node inside it, or each term of a Formula. */
export function Steps({ store, probe, finding, subject }: WorkingProps): JSX.Element {
  const sheet = new Worksheet(store, finding, probe.neighbourIn(finding));
  const steps = sheet.stepsOf(subject);
  const isFormula = finding.terms.length > 0;
  return (
    <details class={`why-steps ${isFormula ? 'why-terms' : ''}`} open hidden={steps.length === 0}>
      <summary>{isFormula ? 'Term by term' : 'Step by step'}</summary>
      <dl>
        {steps.slice(0, MOST_STEPS).map((step, index) => (
          <div key={index}>
            <dt class={isFormula ? undefined : 'ellipsis'}>{step.title}</dt>
            <dd>
              <Lines step={step} neighbour={sheet.neighbour} />
            </dd>
          </div>
        ))}
      </dl>
      {steps.length > MOST_STEPS && <p class="help">Look inside the node for the other {steps.length - MOST_STEPS}.</p>}
    </details>
  );
}
