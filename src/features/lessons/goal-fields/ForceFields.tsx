import type { JSX } from 'preact';
import { withInput } from '../../../document/edits';
import { USUAL_TOLERANCE, type ForceGoal } from '../../../document/goal';
import { errorsIn, fail } from '../../../document/problems';
import { getOwn, type GraphNode, type InputEntry } from '../../../document/types';
import { isWire, referencesOf } from '../../../document/wires';
import { labelOf } from '../../../editor/appearance';
import { Switch, type Options } from '../../../editor/panels/controls';
import { TypedInput } from '../../../editor/panels/fields/TypedInput';
import type { EditorStore } from '../../../editor/store';
import { adaptedTo, type Adaptation, type NodeDefinition } from '../../../sdk/node';
import type { InputSpec } from '../../../sdk/ports';
import { Choice, nodeOptions, NumberBox, typeOptions, type KindProps } from './controls';

/** The inputs that a rule takes from the graph. */
const WIRED: readonly string[] = ['neighbours', 'mover', 'obstacle'];

function isRule({ outputs, role }: NodeDefinition): boolean {
  return Object.keys(outputs)[0] === 'force' || role === 'formula';
}

function sourcesFor(store: EditorStore, { type }: InputSpec): Options {
  return nodeOptions(store, ({ outputs }) => Object.values(outputs)[0] === type);
}

/** With each input that has no wire wired from the first node that suits it, as a student's would be. */
function wiredIn(store: EditorStore, rule: GraphNode, known: object = {}): GraphNode {
  const { inputs = {} } = adaptedTo(rule, store.library.get(rule.type)) ?? {};
  return Object.entries(inputs).reduce((node, [name, spec]) => {
    const [source] = WIRED.includes(spec.type) && !Object.hasOwn(known, name) ? sourcesFor(store, spec) : [];
    return source ? withInput(node, name, { from: source[0] }) : node;
  }, rule);
}

export function firstForceGoal(store: EditorStore): ForceGoal {
  return { sameAs: [wiredIn(store, { type: 'cohesion' })], without: ['cohesion'], anyWeight: true };
}

/** Of a goal with several rules, which only a file can give, the first is edited. */
export function ForceFields({ store, goal, set }: KindProps<ForceGoal>): JSX.Element {
  const { sameAs, wire, amongOthers, anyWeight = false, without = [], tolerance = USUAL_TOLERANCE } = goal;
  const rule = sameAs[0]!;
  const definition = adaptedTo(rule, store.library.get(rule.type));
  const isBarred = without.includes(rule.type);
  const barring = (type?: string): string[] => [
    ...without.filter((each) => each !== rule.type),
    ...(type ? [type] : []),
  ];
  const chooseRule = (type: string): void =>
    set({
      sameAs: sameAs.with(0, wiredIn(store, { type })),
      without: barring(isBarred && store.library.get(type)?.role !== 'formula' ? type : undefined),
    });
  const setInput = (name: string, entry: InputEntry | undefined): void => {
    const changed = withInput(rule, name, entry);
    const adapted = adaptedTo(changed, store.library.get(rule.type))!;
    const [problem] = errorsIn((adapted as Adaptation).problems ?? []);
    if (problem) fail('bad-value', problem.message);
    // A formula's inputs come and go with its text.
    const inputs = Object.entries(changed.inputs ?? {}).filter(([input]) => Object.hasOwn(adapted.inputs, input));
    set({
      sameAs: sameAs.with(0, wiredIn(store, { ...changed, inputs: Object.fromEntries(inputs) }, definition?.inputs)),
    });
  };
  const fieldFor = (name: string, spec: InputSpec): JSX.Element | undefined => {
    const label = labelOf(name, spec);
    const entry = getOwn(rule.inputs, name) ?? spec.default;
    if (WIRED.includes(spec.type) || isWire(entry)) {
      const options: Options = [['', 'unwired'], ...sourcesFor(store, spec)];
      return (
        <Choice
          {...{ label, options }}
          value={referencesOf(entry).join(', ')}
          onChange={(from) => setInput(name, from ? { from } : undefined)}
        />
      );
    }
    if (typeof entry === 'number')
      return <NumberBox label={label} unit={spec.unit} value={entry} onChange={(value) => setInput(name, value)} />;
    if (spec.type !== 'text' || typeof entry !== 'string') return undefined;
    return <TypedInput label={label} value={entry} onCommit={(text) => setInput(name, text)} />;
  };
  const compared: Options = [
    ['all:', 'the whole steering'],
    ['one:', 'one force in the steering'],
    ...nodeOptions(store, ({ outputs }) => ['vec3', 'number'].includes(Object.values<string>(outputs)[0]!)).map(
      ([id, title]) => [`wire:${id}`, `the wire from ${title}`] as const,
    ),
  ];
  const compare = (chosen: string): void =>
    set({
      amongOthers: chosen === 'one:' || undefined,
      wire: chosen.startsWith('wire:') ? chosen.slice(5) : undefined,
    });

  return (
    <>
      <Choice label="Rule" value={rule.type} options={typeOptions(store, isRule)} onChange={chooseRule} />
      from
      <Choice
        label="Compared"
        value={wire !== undefined ? `wire:${wire}` : amongOthers ? 'one:' : 'all:'}
        options={compared}
        onChange={compare}
      />
      <div class="goal-row">
        {Object.entries(definition?.inputs ?? {}).map(([name, spec]) => {
          const field = anyWeight && name === 'weight' && sameAs.length === 1 ? undefined : fieldFor(name, spec);
          return (
            field && (
              <span key={name} class={spec.type === 'text' ? 'goal-row' : 'goal-part'}>
                {labelOf(name, spec)} {field}
              </span>
            )
          );
        })}
      </div>
      <div class="goal-row">
        <Switch label="At any weight" isOn={anyWeight} onChange={(isOn) => set({ anyWeight: isOn || undefined })} />
        <Switch
          label={`Without ${definition?.title ?? rule.type} itself`}
          isOn={isBarred}
          onChange={(isOn) => set({ without: barring(isOn ? rule.type : undefined) })}
        />
        <span class="goal-part">
          Tolerance{' '}
          <NumberBox label="Tolerance" isShare value={tolerance} onChange={(value) => set({ tolerance: value })} />
        </span>
      </div>
    </>
  );
}
