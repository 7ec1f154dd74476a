import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { isRunGoal, readGoal, type Goal, type RunGoal } from '../../document/goal';
import { getOwn, settingsOf } from '../../document/types';
import { Select, type Options } from '../../editor/panels/controls';
import { readTyped } from '../../editor/panels/fields/typed-number';
import { TypedInput } from '../../editor/panels/fields/TypedInput';
import { IconButton } from '../../editor/panels/IconButton';
import { speciesTitle } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { MEASURES } from '../../simulation/measures/names';
import { describeGoal } from '../../study/goal-text';
import { roleOf } from '../../sdk/roles';

export const FIRST_GOAL: RunGoal = { measure: 'polarisation', over: 0.9, when: 'within', seconds: 20 };
const TIMING_NAMES = { within: 'at some time', throughout: 'all the time', average: 'on average', at: 'at the end' };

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
  const select = (label: string, value: string, known: Options, choose: (value: string) => void): JSX.Element => {
    const options: Options = known.some(([each]) => each === value) ? known : [[value, value], ...known];
    return <Select {...{ label, value, options }} onChange={choose} />;
  };
  const box = (label: string, key: 'over' | 'under' | 'ignoreFirst' | 'seconds', unit?: string): JSX.Element => (
    <TypedInput
      {...{ label, unit }}
      class="numeric"
      value={String((goal as RunGoal)[key] ?? 0)}
      onCommit={(text) => set({ [key]: readTyped({ type: 'float', unit }, text) })}
    />
  );

  const namesOf = (type: string): string[] => {
    const fallback = store.library.get(type)?.inputs.name?.default;
    const names = nodes.flatMap(([, node]) => (node.type === type ? [getOwn(node.inputs, 'name') ?? fallback] : []));
    return [...new Set(names.filter((name) => typeof name === 'string'))];
  };
  const subjects: Options = [
    ...Object.entries(MEASURES).map(([name, { title }]) => [`measure:${name}`, title] as const),
    ...namesOf('plot').map((name) => [`measure:${name}`, `Plot “${name}”`] as const),
    ...namesOf('event').map((name) => [`event:${name}`, `Count of “${name}”`] as const),
    ['uses:', 'Uses the node'],
  ];
  const chooseSubject = (subject: string): void => {
    const [, kind, name] = /^(\w+):(.*)$/s.exec(subject)!;
    if (kind === 'uses') return onChange({ uses: 'alignment' });
    const isCount = kind === 'event' || name === 'collisions';
    const usual = isCount ? { over: undefined, under: 1, when: 'throughout' } : {};
    const kept = isRunGoal(goal) ? goal : FIRST_GOAL;
    onChange({ ...kept, measure: undefined, event: undefined, text: undefined, [kind!]: name, ...usual } as RunGoal);
  };

  const runFields = ({ species = '', over, under, when }: RunGoal): JSX.Element => {
    const bounds = over === undefined ? 'under' : under === undefined ? 'over' : 'between';
    const level = over ?? under!;
    const bound = (kind: string): void =>
      set({ over: kind === 'under' ? undefined : level, under: { under: level, between: level + 1 }[kind] });
    const everySpecies = nodes.flatMap(([id, node]) =>
      roleOf(node, store.library) === 'species' ? [[id, `of ${speciesTitle(store, id)}`] as const] : [],
    );
    return (
      <>
        {(everySpecies.length > 1 || species) &&
          select('Species', species, [['', 'of every species'], ...everySpecies], (id) =>
            set({ species: id || undefined }),
          )}
        {select(
          'Bounds',
          bounds,
          ['over', 'under', 'between'].map((kind) => [kind, kind]),
          bound,
        )}
        {over !== undefined && box('Over', 'over')}
        {under !== undefined && box('Under', 'under')}
        {select('When', when, Object.entries(TIMING_NAMES), (timing) => set({ when: timing }))}
        {when !== 'at' && <>from {box('From', 'ignoreFirst', 's')} to</>}
        {box('Seconds', 'seconds', 's')}
      </>
    );
  };
  const types: Options = [...store.library.values()]
    .map(({ type, title }) => [type, title] as const)
    .sort(([, a], [, b]) => a.localeCompare(b, 'en'));
  const subject = !isRunGoal(goal)
    ? 'uses:'
    : goal.event === undefined
      ? `measure:${goal.measure}`
      : `event:${goal.event}`;

  return (
    <div class="goal-fields" role="group" aria-label={`Goal ${number}`}>
      <div>
        {select('Measure', subject, subjects, chooseSubject)}
        {'uses' in goal
          ? select('Node', goal.uses, types, (uses) => set({ uses }))
          : isRunGoal(goal) && runFields(goal)}
        <IconButton icon={X} label="Remove the goal" onClick={() => onChange(undefined)} />
      </div>
      <TypedInput
        label="Wording"
        placeholder={describeGoal({ ...goal, text: undefined })}
        value={goal.text ?? ''}
        onCommit={(text) => set({ text: text.trim() || undefined })}
      />
    </div>
  );
}
