import type { JSX } from 'preact';
import type { Triple } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import { lengthOf } from '../../geometry/vectors';
import type { Finding } from '../../simulation/probe/finding';
import type { ProbeState } from './probe-state';
import type { Rules, ShownRule } from './rules';
import { numberText } from '../../app/number-text';
import { quantityText } from './wording';

export function MuteAndSolo({ rule, rules }: { rule: ShownRule; rules: Rules }): JSX.Element | null {
  if (!rule.control) return null;
  return (
    <span class="rule-switches">
      <Button
        label="Mute"

        class="chip"
        aria-label={`Mute ${rule.title}`}
        aria-pressed={rule.control.isOff}
        title="Switch this rule off, for the whole species"
        onClick={() => rules.toggleMute(rule)}
      />
      <Button
        label="Solo"

        class="chip"
        aria-label={`Solo ${rule.title}`}
        aria-pressed={rules.isSolo(rule)}
        title="Switch every other rule off"
        onClick={() => rules.toggleSolo(rule)}
      />
    </span>
  );
}

function ForceCells({ force }: { force: Triple | undefined }): JSX.Element {
  return (
    <>
      <td>{force ? `${numberText(lengthOf(force))} N` : 'off'}</td>
      <td class="muted forces-vector">{force && quantityText(force)}</td>
    </>
  );
}

interface ForcesProps {
  readonly probe: ProbeState;
  readonly finding: Finding;
  readonly onReveal: (path: readonly string[]) => void;
}

/** Each rule's force, their sum, and what the limits make of that. */
export function Forces({ probe, finding, onReveal }: ForcesProps): JSX.Element {
  const { rules, isChained } = probe;
  const { balance, sights, velocity, nextVelocity, mass, timeStep } = finding;
  const limits = [
    ['Max force', balance.forceLimit],
    ['Speed limits', balance.speedLimit],
    ['Motion rules, edges', balance.others],
  ] as const;
  const acting = limits.filter(([, force]) => lengthOf(force) > 0);
  const seen = sights.map(
    ({ count, radius }, index) => `${index === 0 ? countOf(count, 'neighbour') : count} within ${numberText(radius)} m`,
  );
  return (
    <>
      <header class="why-header">
        <h2>Why it turns</h2>
        <span class="muted ellipsis" title={seen.join('\n')}>
          {seen.length > 0 ? `It sees ${seen.join(', ')}` : 'It looks at no neighbours'}
        </span>
        <Button
          label="Tip to tail"

          class="chip"
          aria-pressed={isChained.value}
          title="Draw each arrow from the tip of the last, to see them add up"
          onClick={() => (isChained.value = !isChained.value)}
        />
      </header>
      {rules.all.value.length === 0 && <p class="help">No rule is wired into its Steering.</p>}
      <table class="forces" aria-label="Forces">
        <tbody>
          {rules.all.value.map((rule) => (
            <tr key={rule.key}>
              <th scope="row">
                <button
                  type="button"
                  class="rule-name"
                  title={`Show the formula of ${rule.title}`}
                  onClick={() => onReveal(rule.path)}
                >
                  <span class="rule-line" style={{ color: rule.colour }} />
                  <span class="ellipsis">{rule.title}</span>
                </button>
              </th>
              <ForceCells force={rule.control?.isOff ? undefined : finding.rules.get(rule.key)} />
              <td>
                <MuteAndSolo rule={rule} rules={rules} />
              </td>
            </tr>
          ))}
          <tr class="forces-total">
            <th scope="row">
              <span class="rule-line sum" /> Sum
            </th>
            <ForceCells force={balance.sum} />
            <td />
          </tr>
          {acting.map(([title, force]) => (
            <tr key={title} class="muted">
              <th scope="row">
                <span class="rule-line none" /> {title}
              </th>
              <ForceCells force={force} />
              <td />
            </tr>
          ))}
          <tr hidden={acting.length === 0}>
            <th scope="row">
              <span class="rule-line net" /> After limits
            </th>
            <ForceCells force={balance.net} />
            <td />
          </tr>
        </tbody>
      </table>
      <p class="formula" title="The new velocity is v + Δt × force / mass">
        v ← {quantityText(velocity)} + {numberText(timeStep)} × {quantityText(balance.net)} / {numberText(mass)} ={' '}
        <strong>{quantityText(nextVelocity)}</strong>
      </p>
    </>
  );
}
