import { Plus, X } from 'lucide-preact';
import type { ComponentProps, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { formatCount } from '../../document/limits';
import { settingsOf, type GraphDocument } from '../../document/types';
import { Button, Select, Switch, type Options } from '../../editor/panels/controls';
import { IconButton } from '../../editor/panels/IconButton';
import { countOf } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { useTypedText } from '../../editor/typed-text';
import { MOST_INPUTS, MOST_RUNS, type Sweep, type Varied } from '../../study/sweep';
import { candidatesIn, USUAL, type Candidate } from './candidates';
import type { Box, TypedSweep } from './typed-sweep';

/** Edits the sweep that the graph file keeps, and says under each box how it is read. */
export function SweepForm({ store, typed }: { store: EditorStore; typed: TypedSweep }): JSX.Element {
  const { varied, counts, sweep } = typed.form;
  const id = useId();
  const candidates = candidatesIn(store);
  const unused = candidates.filter(({ input }) => !sweep.vary.some((each) => each.input === input));
  const candidateFor = (input: string): Candidate | undefined => candidates.find((each) => each.input === input);
  const optionsBeside = (input: string): Options => [
    [input, candidateFor(input)?.label ?? input],
    ...unused.map((each) => [each.input, each.label] as const),
  ];
  const change = (make: (before: Sweep) => Partial<Sweep>): void => {
    typed.keep();
    typed.save({ ...typed.saved, ...make(typed.saved) });
    // The text of a row that has gone must not come back with its input.
    typed.keep();
  };
  const put = (index: number, row?: Varied): void =>
    change(({ vary }) => ({
      vary: vary.toSpliced(index, 1, ...(row ? [{ input: row.input, values: row.values }] : [])),
    }));
  useTypedText(JSON.stringify(sweep) !== JSON.stringify(typed.saved), () => typed.keep()?.fault);
  const boxProps = (box: Box, note: string): ComponentProps<'input'> & ComponentProps<'textarea'> => ({
    'aria-label': box.label,
    'aria-invalid': box.fault !== undefined,
    'aria-describedby': note,
    autocomplete: 'off',
    spellcheck: false,
    value: box.text,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => typed.type(box, currentTarget.value),
    onBlur: () => typed.keep(),
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      typed.keep();
    },
  });
  const refused = counts.find(({ fault }) => fault !== undefined);
  const isSound = !refused && varied.every(({ fault }) => fault === undefined);

  return (
    <div class="sweep-form">
      {varied.map((box, index) => {
        const { input } = sweep.vary[index]!;
        return (
          <div key={index} class="sweep-varied">
            <Select
              label={`Input ${index + 1}`}
              options={optionsBeside(input)}
              value={input}
              onChange={(chosen) => put(index, candidateFor(chosen))}
            />
            <span class="typed">
              {/* A box of one line would lose the breaks of a pasted column. */}
              <textarea rows={1} placeholder="1, 2, 4  or  0:10:2" {...boxProps(box, `${id}-${index}`)} />
            </span>
            <IconButton icon={X} label={`Stop varying ${input}`} onClick={() => put(index)} />
            <p id={`${id}-${index}`} class={`sweep-reading ${box.fault ? 'error' : 'muted'}`}>
              {box.fault ?? box.reading}
            </p>
          </div>
        );
      })}
      <div class="sweep-settings">
        <Button
          icon={Plus}
          label="Vary an input"
          class="chip"
          disabled={unused.length === 0 || sweep.vary.length >= MOST_INPUTS}
          onClick={() => put(sweep.vary.length, unused.find(({ input }) => USUAL.test(input)) ?? unused[0])}
        />
        <span class="muted">A list, a pasted column, or FROM:TO:STEP</span>
        {sweep.vary.length > 1 && (
          <Switch
            label="One at a time"
            title="All at their first value, and then each other value in turn"
            isOn={sweep.oneAtATime === true}
            onChange={() => change(({ oneAtATime }) => ({ oneAtATime: !oneAtATime }))}
          />
        )}
      </div>
      <div class="sweep-settings">
        {counts.map((box) => (
          <span key={box.label} class="field">
            {box.label}
            <span class="typed numeric">
              <input type="text" {...boxProps(box, id)} />
            </span>
          </span>
        ))}
      </div>
      <p id={id} class={`sweep-reading ${refused ? 'error' : 'muted'}`}>
        {refused ? `${refused.label}: ${refused.fault}` : isSound && describeWork(sweep, store.document.value)}
      </p>
    </div>
  );
}

function describeWork({ vary, oneAtATime, seeds, firstSeed, steps, average = 0 }: Sweep, graph: GraphDocument): string {
  const { timeStep, seed } = settingsOf(graph);
  const first = firstSeed ?? seed;
  const runs =
    seeds * vary.reduce((total, { values: { length } }) => (oneAtATime ? total + length - 1 : total * length), 1);
  if (runs > MOST_RUNS) return `${formatCount(runs)} runs are more than the limit of ${formatCount(MOST_RUNS)}.`;
  const averaged = average >= steps ? 'averaged over all of them' : `averaged over the last ${formatCount(average)}`;
  return [
    `${countOf(runs, 'run')} of ${countOf(steps, 'step')} (${Number((steps * timeStep).toPrecision(6))} simulated seconds each)`,
    average > 0 ? averaged : 'measured at the last',
    seeds > 1 ? `on seeds ${first} to ${first + seeds - 1}.` : `on seed ${first}.`,
  ].join(', ');
}
