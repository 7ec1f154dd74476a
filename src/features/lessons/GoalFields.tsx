import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { GOAL_LIMITS, isRunGoal, readGoal, type Goal, type NodeGoal, type RunGoal } from '../../document/goal';
import { compareText } from '../../document/text';
import { getOwn, settingsOf } from '../../document/types';
import { Switch, type Options } from '../../editor/panels/controls';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { IconButton } from '../../editor/panels/IconButton';
import { speciesTitle } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { idsWithRole } from '../../sdk/roles';
import { MEASURES } from '../../simulation/measures/names';
import { describeGoal } from '../../study/goal-text';
import { Choice, NumberBox, typeOptions, type KindProps } from './goal-fields/controls';
import { firstForceGoal, ForceFields } from './goal-fields/ForceFields';
import { firstInputGoal, InputFields } from './goal-fields/InputFields';
import { RunFields } from './goal-fields/RunFields';

export const FIRST_GOAL: RunGoal = { measure: 'polarisation', over: 0.9, when: 'within', seconds: 20 };

interface GoalFieldsProps {
  readonly store: EditorStore;
  readonly goal: Goal;
  readonly number: number;
  /** `undefined` removes it. */
  readonly onChange: (goal: Goal | undefined) => void;
}

/** A goal as a sentence of fields. */
export function GoalFields({ store, goal, number, onChange }: GoalFieldsProps): JSX.Element {
  const document = store.document.value;
  const nodes = Object.entries(document.nodes);
  const set = (change: object): void => onChange(readGoal({ ...goal, ...change }, settingsOf(document).timeStep));

  const namesOf = (type: string): string[] => {
    const fallback = store.library.get(type)?.inputs.name?.default;
    const names = nodes.flatMap(([, node]) => (node.type === type ? [getOwn(node.inputs, 'name') ?? fallback] : []));
    return [...new Set(names.filter((name) => typeof name === 'string'))];
  };
  const charted = [...store.library.values()].flatMap(({ type, charts = {} }) =>
    Object.keys(charts).flatMap((ending) => namesOf(type).map((name) => name.trim() + ending)),
  );
  const subjects: Options = [
    ...charted
      .sort(compareText)
      .map((name) => [`measure:${name}`, name.charAt(0).toUpperCase() + name.slice(1)] as const),
    ...Object.entries(MEASURES).map(([name, { title }]) => [`measure:${name}`, title] as const),
    ...namesOf('plot').map((name) => [`measure:${name}`, `Plot “${name}”`] as const),
    ...namesOf('event').map((name) => [`event:${name}`, `Count of “${name}”`] as const),
    ['uses:', 'Uses the node'],
    ['input:', 'An input of'],
    ['sameAs:', 'The force of'],
  ];
  const chooseSubject = (subject: string): void => {
    const [, kind, name] = /^(\w+):(.*)$/s.exec(subject)!;
    const kept = { species: goal.species, text: goal.text };
    if (kind === 'uses') return onChange({ uses: 'alignment', most: 1, ...kept });
    if (kind === 'input') return onChange({ ...firstInputGoal(store), ...kept });
    if (kind === 'sameAs') return onChange({ ...firstForceGoal(store), ...kept });
    const isCount = kind === 'event' || name === 'collisions';
    const usual = isCount ? { over: undefined, under: 1, when: 'throughout' } : {};
    const run = isRunGoal(goal) ? goal : FIRST_GOAL;
    onChange({ ...run, ...kept, measure: undefined, event: undefined, [kind!]: name, ...usual } as RunGoal);
  };
  const { species = '', seeds = 1 } = goal;
  const everySpecies = idsWithRole(document, store.library, 'species').map(
    (id) => [id, `of ${speciesTitle(store, id)}`] as const,
  );
  const anySpecies = 'uses' in goal || 'input' in goal ? 'of any species' : 'of every species';
  const props = { store, set };

  return (
    <div class="goal-fields" role="group" aria-label={`Goal ${number}`}>
      <div>
        <Choice label="Measure" value={subjectOf(goal)} options={subjects} onChange={chooseSubject} />
        {(everySpecies.length > 1 || species) && (
          <Choice
            label="Species"
            value={species}
            options={[['', anySpecies], ...everySpecies]}
            onChange={(id) => set({ species: id || undefined })}
          />
        )}
        {isRunGoal(goal) && <RunFields {...props} goal={goal} />}
        {'uses' in goal && <NodeFields {...props} goal={goal} />}
        {'input' in goal && <InputFields {...props} goal={goal} />}
        {'sameAs' in goal && <ForceFields {...props} goal={goal} />}
        {goal.wires && (
          <Switch
            label={`Only with the wires ${goal.wires.map(({ from, to }) => `${from} → ${to}`).join(', ')}`}
            isOn
            onChange={() => set({ wires: undefined })}
          />
        )}
        {(isRunGoal(goal) || seeds > 1) && (
          <span class="goal-part">
            on{' '}
            <NumberBox
              label="Seeds"
              integer
              value={seeds}
              onChange={(count) => set({ seeds: count === 1 ? undefined : count })}
            />
            {seeds === 1 ? 'seed' : 'seeds'}
          </span>
        )}
      </div>
      <div>
        <TypedInput
          label="Wording"
          placeholder={describeGoal({ ...goal, text: undefined }, document)}
          value={goal.text ?? ''}
          onCommit={(text) => set({ text: text.trim() || undefined })}
        />
        <IconButton icon={X} label="Remove the goal" data-discards onClick={() => onChange(undefined)} />
      </div>
    </div>
  );
}

function subjectOf(goal: Goal): string {
  if (isRunGoal(goal)) return goal.event === undefined ? `measure:${goal.measure}` : `event:${goal.event}`;
  return 'uses' in goal ? 'uses:' : 'input' in goal ? 'input:' : 'sameAs:';
}

function NodeFields({ store, goal: { uses, also = [], most }, set }: KindProps<NodeGoal>): JSX.Element {
  return (
    <>
      <Choice label="Node" value={uses} options={typeOptions(store)} onChange={(type) => set({ uses: type })} />
      {[...also, ''].slice(0, GOAL_LIMITS.rules).map((other, at) => (
        <span key={at} class="goal-part">
          and
          <Choice
            label={`Node ${at + 2}`}
            value={other}
            options={[['', 'no other'], ...typeOptions(store)]}
            onChange={(type) => {
              const others = also.toSpliced(at, 1, type).filter(Boolean);
              set({ also: others.length > 0 ? others : undefined });
            }}
          />
        </span>
      ))}
      <Switch
        label={(most ?? 1) === 1 ? 'Wired in only once' : `Wired in at most ${most} times`}
        isOn={most !== undefined}
        onChange={(isOn) => set({ most: isOn ? 1 : undefined })}
      />
    </>
  );
}
