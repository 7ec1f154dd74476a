import { Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fail } from '../../document/problems';
import { settingsOf, type GraphDocument } from '../../document/types';
import { Button, Select } from '../../editor/panels/controls';
import { readTyped } from '../../editor/panels/fields/typed-number';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { IconButton } from '../../editor/panels/IconButton';
import { MOST_STEPS } from '../../study/sweep';
import { figure, type Names } from '../../study/tuning/account';
import { MOST_FREE, type Free } from '../../study/tuning/free-values';
import { LOOK_NAMES, LOOKS } from '../../study/tuning/looks';
import { suggestedIn } from '../../study/tuning/offered';
import { readWant, wantText, whyImpossible, type Want } from '../../study/tuning/wish';
import { useColumns } from './use-columns';
import { EFFORTS, type WishForm } from './wish-form';

/** What a new row asks for, where 1 would be a poor start. */
const USUAL_TARGETS = new Map(Object.entries({ polarisation: 0.9, milling: 0.8, levelness: 0.9, collisions: 0 }));

const NO_RULES = 'No rule steers the Species. Wire in some, such as Separation, Alignment and Cohesion.';

interface Props {
  readonly form: WishForm;
  readonly document: GraphDocument;
  readonly names: Names;
}

export function SetUp(props: Props): JSX.Element {
  return (
    <div class="tune-body tune-set-up">
      <Doubts {...props} />
      <div class="tune-wish">
        <Wish {...props} />
        <Runs {...props} />
      </div>
      <FreeValues {...props} />
    </div>
  );
}

function Doubts({ form }: Props): JSX.Element | null {
  const { warnings = [], remedy } = form.choices.value;
  const [isBusy, setBusy] = useState(false);
  const mend = (): void => {
    setBusy(true);
    void remedy!.apply().finally(() => setBusy(false));
  };
  if (warnings.length === 0) return null;
  return (
    <div class="tune-doubts">
      <p class="warning">{warnings.join(' ')}</p>
      {remedy && <Button label={remedy.label} class="button primary" disabled={isBusy} onClick={mend} />}
    </div>
  );
}

function possible(want: Want): Want {
  const reason = whyImpossible(want);
  return reason === undefined ? want : fail('bad-value', reason);
}

function Wish({ form, document, names }: Props): JSX.Element {
  const { look, wants, source } = form.choices.value;
  const columns = useColumns(document, wants.length > 0);
  const put = (index: number, want?: Want): void =>
    form.choose({ wants: wants.toSpliced(index, 1, ...(want ? [want] : [])), source: undefined });
  const wantFor = (measure: string): Want => ({ measure, value: USUAL_TARGETS.get(measure.split('.').at(-1)!) ?? 1 });
  const unused = columns.find((column) => wants.every(({ measure }) => measure !== column)) ?? columns[0]!;
  const hint = source ? `To match ${source}.` : wants.length > 0 && 'Type 5, 5 ± 0.2, >= 5, <= 5 or 4:6.';
  return (
    <fieldset>
      <legend>What I want</legend>
      <div class="tune-line">
        {LOOK_NAMES.map((name) => (
          <Button
            key={name}
            label={LOOKS[name].title}
            class="chip"
            title={LOOKS[name].help}
            aria-pressed={name === look}
            onClick={() => form.choose({ look: name === look ? undefined : name })}
          />
        ))}
        <Button icon={Plus} label="A measure" class="chip" onClick={() => put(wants.length, wantFor(unused))} />
      </div>
      {look && <p class="muted">{LOOKS[look].help}</p>}
      {wants.map((want, index) => (
        <div key={index} class="tune-row">
          <Select
            label={`Measure ${index + 1}`}
            options={[...new Set([...columns, want.measure])].map((column) => [column, names.measure(column)])}
            value={want.measure}
            onChange={(measure) => put(index, wantFor(measure))}
          />
          <TypedInput
            label={`Wanted ${names.measure(want.measure)}`}
            value={wantText(want)}
            onCommit={(text) => put(index, possible(readWant(want.measure, text)))}
          />
          <IconButton icon={X} label={`Remove measure ${index + 1}`} onClick={() => put(index)} />
        </div>
      ))}
      {hint && <p class="muted">{hint}</p>}
    </fieldset>
  );
}

function FreeValues({ form, names }: Props): JSX.Element {
  const { free } = form.request.value;
  const unused = form.offers.value.filter(({ input }) => free.every((each) => each.input !== input));
  const hasRules = suggestedIn(form.offers.value).length > 0;
  const put = (index: number, row?: Free): void =>
    form.choose({ free: form.request.peek().free.toSpliced(index, 1, ...(row ? [row] : [])) });
  return (
    <fieldset>
      <legend>What may move</legend>
      {free.map((row, index) => {
        const name = names.input(row.input);
        const box = (end: 'low' | 'high', label: string): JSX.Element => (
          <TypedInput
            class="numeric"
            label={`${label} ${name}`}
            value={String(row[end])}
            onCommit={(text) => put(index, { ...row, [end]: readTyped({ type: 'float' }, text) as number })}
          />
        );
        return (
          <div key={index} class="tune-row">
            <Select
              label={`Value ${index + 1}`}
              options={[row, ...unused].map(({ input }) => [input, names.input(input)])}
              value={row.input}
              onChange={(chosen) =>
                put(
                  index,
                  unused.find(({ input }) => input === chosen),
                )
              }
            />
            {box('low', 'Lowest')}
            <span class="muted">to</span>
            {box('high', 'Highest')}
            <IconButton icon={X} label={`Keep ${name} as it is`} onClick={() => put(index)} />
          </div>
        );
      })}
      {free.length === 0 && <p class="muted">{hasRules ? 'Nothing may move yet.' : NO_RULES}</p>}
      {unused.length > 0 && free.length < MOST_FREE && (
        <Button icon={Plus} label="A value" class="chip tune-action" onClick={() => put(free.length, unused[0])} />
      )}
    </fieldset>
  );
}

function Runs({ form, document }: Props): JSX.Element {
  const { steps, average = 0, wants } = form.request.value;
  const readSteps = (text: string): number =>
    readTyped({ type: 'float', integer: true, min: 0, max: MOST_STEPS }, text) as number;
  return (
    <div class="tune-line">
      <span class="field">
        Steps
        <TypedInput
          class="numeric"
          label="Steps"
          value={String(steps)}
          onCommit={(text) => form.choose({ steps: readSteps(text) })}
        />
        <span class="muted">{`${figure(steps * settingsOf(document).timeStep)} s simulated`}</span>
      </span>
      {wants.length > 0 && (
        <span class="field">
          Average the last
          <TypedInput
            class="numeric"
            label="Steps to average"
            value={String(average)}
            onCommit={(text) => form.choose({ average: readSteps(text) })}
          />
        </span>
      )}
      <span class="field">
        Effort
        <Select
          label="Effort"
          options={Object.keys(EFFORTS).map((effort) => [effort, effort])}
          value={form.choices.value.effort}
          onChange={(effort) => form.choose({ effort })}
        />
      </span>
    </div>
  );
}
