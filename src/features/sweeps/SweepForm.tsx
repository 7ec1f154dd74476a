import { Plus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { fail } from '../../document/problems';
import { readWrittenNumber } from '../../document/text';
import { getOwn, settingsOf, type Json } from '../../document/types';
import { isWire } from '../../document/wires';
import { Button, Select, Switch, type Options } from '../../editor/panels/controls';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { IconButton } from '../../editor/panels/IconButton';
import { titleOf } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import type { InputSpec } from '../../sdk/ports';
import { MOST_INPUTS, readSweep, valueText, variedFrom, type Sweep, type Varied } from '../../study/sweep';
import { roleOf } from '../../sdk/roles';

const VARIABLE_TYPES = ['float', 'number', 'vec3', 'bool', 'choice'];
/** The inputs that most sweeps are about. */
const USUAL = /\.(value|weight)$/;

interface Candidate extends Varied {
  readonly label: string;
}

/** Every typed-in input, with values to start from. */
function candidatesIn(store: EditorStore): Candidate[] {
  return Object.entries(store.document.value.nodes).flatMap(([id, node]) =>
    Object.entries(store.definitionOf(node)?.inputs ?? {}).flatMap(([name, spec]) => {
      const entry = getOwn(node.inputs, name) ?? spec.default;
      if (entry === undefined || isWire(entry) || !VARIABLE_TYPES.includes(spec.type)) return [];
      if (roleOf(node, store.library) === 'parameter' && name !== 'value') return [];
      const label = `${titleOf(store, id, store.document.value)}: ${id}.${name}`;
      return [{ input: `${id}.${name}`, label, values: valuesAround(entry, spec) }];
    }),
  );
}

function valuesAround(
  now: Json,
  { type, options, min = -Infinity, max = Infinity, integer }: InputSpec,
): readonly Json[] {
  if (options || type === 'bool') return options ?? [false, true];
  if (typeof now !== 'number') return [now];
  const values = [0.25, 0.5, 1, 2, 4].map((factor) => Math.min(max, Math.max(min, (now || 1) * factor)));
  return [...new Set(integer ? values.map(Math.round) : values)];
}

export function firstSweep(store: EditorStore): Sweep {
  const candidates = candidatesIn(store);
  const first = candidates.find(({ input }) => USUAL.test(input)) ?? candidates[0];
  return { vary: first ? [{ input: first.input, values: first.values }] : [], steps: 1000, seeds: 5 };
}

/** Edits the sweep that the graph file keeps. */
export function SweepForm({ store, sweep }: { store: EditorStore; sweep: Sweep }): JSX.Element {
  const candidates = candidatesIn(store);
  const unused = candidates.filter(({ input }) => !sweep.vary.some((varied) => varied.input === input));
  const candidateFor = (input: string): Candidate | undefined => candidates.find((each) => each.input === input);
  const optionsBeside = (input: string): Options => [
    [input, candidateFor(input)?.label ?? input],
    ...unused.map((each) => [each.input, each.label] as const),
  ];
  const set = (make: (before: Sweep) => Partial<Sweep>): void =>
    store.edit((document) => {
      const before = (document.sweep as Sweep | undefined) ?? sweep;
      return { ...document, sweep: readSweep({ ...document, sweep: { ...before, ...make(before) } }) };
    });
  const put = (index: number, varied?: Varied): void =>
    set(({ vary }) => ({
      vary: vary.toSpliced(index, 1, ...(varied ? [{ input: varied.input, values: varied.values }] : [])),
    }));
  const whole = (label: string, key: 'steps' | 'seeds' | 'average' | 'firstSeed', value: number): JSX.Element => (
    <span class="field">
      {label}
      <TypedInput
        label={label}
        class="numeric"
        value={String(value)}
        onCommit={(text) =>
          set(() => ({
            [key]: readWrittenNumber(text, 'thousands') ?? fail('bad-value', 'This should be a whole number.'),
          }))
        }
      />
    </span>
  );

  return (
    <div class="sweep-form">
      {sweep.vary.map(({ input, values }, index) => (
        <div key={index} class="field">
          <Select
            label={`Input ${index + 1}`}
            options={optionsBeside(input)}
            value={input}
            onChange={(chosen) => put(index, candidateFor(chosen))}
          />
          <TypedInput
            label={`Values of ${input}`}
            placeholder="1, 2, 4  or  0:10:2"
            value={values.map(valueText).join(', ')}
            onCommit={(text) => put(index, variedFrom(store.document.peek(), input, text))}
          />
          <IconButton icon={X} label={`Stop varying ${input}`} onClick={() => put(index)} />
        </div>
      ))}
      <div class="sweep-settings">
        <Button
          icon={Plus}
          label="Vary an input"

          class="chip"
          disabled={unused.length === 0 || sweep.vary.length >= MOST_INPUTS}
          onClick={() => put(sweep.vary.length, unused.find(({ input }) => USUAL.test(input)) ?? unused[0])}
        />
        <span class="muted">Values with commas, or FROM:TO:STEP</span>
        {sweep.vary.length > 1 && (
          <Switch
            label="One at a time"
            title="All at their first value, and then each other value in turn"
            isOn={sweep.oneAtATime === true}
            onChange={() => set(({ oneAtATime }) => ({ oneAtATime: !oneAtATime }))}
          />
        )}
      </div>
      <div class="sweep-settings">
        {whole('Steps', 'steps', sweep.steps)}
        {whole('Average the last', 'average', sweep.average ?? 0)}
        {whole('Seeds', 'seeds', sweep.seeds)}
        {whole('First seed', 'firstSeed', sweep.firstSeed ?? settingsOf(store.document.value).seed)}
      </div>
    </div>
  );
}
