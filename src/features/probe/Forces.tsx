import type { ComponentChildren, JSX } from 'preact';
import type { Triple } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import { countOf } from '../../editor/panels/names';
import type { Finding } from '../../simulation/probe/finding';
import type { ProbeState } from './probe-state';
import type { Rules, ShownRule } from './rules';
import { numberText } from '../../app/number-text';
import type { Shown } from './digits';
import { accountOf, CUT, lengthText, NEXT_VELOCITY } from './equations';
import { LineText } from './Working';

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

function ForceCells({ force }: { force: Shown<Triple> | undefined }): JSX.Element {
  return (
    <>
      <td>{force ? `${lengthText(force)} N` : 'off'}</td>
      <td class="muted forces-vector">{force?.text}</td>
    </>
  );
}

interface ForcesProps {
  readonly probe: ProbeState;
  readonly finding: Finding;
  readonly onReveal: (path: readonly string[]) => void;
  /** More buttons for its header. */
  readonly children?: ComponentChildren;
}

/** Each rule's force, their sum, and what the limits make of that. */
export function Forces({ probe, finding, onReveal, children }: ForcesProps): JSX.Element {
  const { rules, isChained } = probe;
  const { sights } = finding;
  const account = accountOf(finding);
  const { limits: acting, cut, velocity } = account;
  const seen = sights.map(
    ({ count, radius }, index) => `${index === 0 ? countOf(count, 'neighbour') : count} within ${numberText(radius)} m`,
  );
  return (
    <>
      <div class="why-header">
        <h2>Why it turns</h2>
        <span class="muted ellipsis" title={seen.join('\n')}>
          {seen.length > 0 ? seen.join(', ') : 'It looks at no neighbours'}
        </span>
        <Button
          label="Tip to tail"

          class="chip"
          aria-pressed={isChained.value}
          title="Draw each arrow from the tip of the last, to see them add up"
          onClick={() => (isChained.value = !isChained.value)}
        />
        {children}
      </div>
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
              <ForceCells force={rule.control?.isOff ? undefined : account.rules.get(rule.key)} />
              <td>
                <MuteAndSolo rule={rule} rules={rules} />
              </td>
            </tr>
          ))}
          <tr class="forces-total">
            <th scope="row">
              <span class="rule-line sum" /> Sum
            </th>
            <ForceCells force={account.sum} />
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
            <ForceCells force={account.net} />
            <td />
          </tr>
        </tbody>
      </table>
      <p class="formula" hidden={!cut && !velocity}>
        {cut && <LineText name={CUT} sum={cut.parts} result={cut.result.text} />}
        {velocity && <LineText name={`next v = ${NEXT_VELOCITY}`} sum={velocity.parts} result={velocity.result.text} />}
      </p>
    </>
  );
}
