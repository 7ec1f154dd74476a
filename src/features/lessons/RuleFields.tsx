import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Lesson } from '../../document/lesson';
import { categoryTitle, compareCategories, labelOf } from '../../editor/appearance';
import { Button, Switch } from '../../editor/panels/controls';
import { titleOf } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { LessonRules } from '../../study/rules';

interface FieldsProps {
  readonly store: EditorStore;
  readonly lesson: Lesson;
  readonly onChange: (change: Partial<Lesson>) => void;
}

export function PaletteFields({ store, lesson: { palette }, onChange }: FieldsProps): JSX.Element {
  const others = [...store.library.values()].filter(({ type }) => !palette?.includes(type));
  const titleFor = (type: string): string => store.definitions.value.get(type)?.title ?? type;
  // Switching the palette off and on again does not empty it.
  const last = useRef<Lesson['palette']>([]);
  last.current = palette ?? last.current;
  return (
    <>
      <Switch
        label="Offer only some nodes"
        isOn={palette !== undefined}
        onChange={(isOn) => onChange({ palette: isOn ? last.current : undefined })}
      />
      {palette && (
        <div class="chips">
          {palette.map((type) => (
            <button
              key={type}
              type="button"
              class="chip"
              aria-label={`Remove ${titleFor(type)}`}
              onClick={() => onChange({ palette: palette.filter((each) => each !== type) })}
            >
              {titleFor(type)}
              <X aria-hidden />
            </button>
          ))}
          <select
            aria-label="Add to the palette"
            value=""
            onChange={({ currentTarget }) => {
              onChange({ palette: [...palette, currentTarget.value] });
              currentTarget.value = '';
            }}
          >
            <option value="">Add a node…</option>
            {[...new Set(others.map(({ category }) => category))].sort(compareCategories).map((name) => (
              <optgroup key={name} label={categoryTitle(name)}>
                {others
                  .filter(({ category }) => category === name)
                  .map(({ type, title }) => (
                    <option key={type} value={type}>
                      {title}
                    </option>
                  ))}
              </optgroup>
            ))}
          </select>
        </div>
      )}
    </>
  );
}

/** Every input of the graph, lit where a student's change to it counts. */
export function RuleFields({ store, lesson, onChange }: FieldsProps): JSX.Element {
  const document = store.document.value;
  const rules = new LessonRules(document, lesson);
  const toggle = (id: string, input: string): void => {
    const name = `${id}.${input}`;
    const wasFixed = rules.isFixed(id, input);
    const without = (names: readonly string[] = []): string[] => names.filter((each) => each !== name);
    const lists = { fixed: without(lesson.fixed), free: without(lesson.free).filter((each) => each !== id) };
    if (new LessonRules(document, { ...lesson, ...lists }).isFixed(id, input) === wasFixed)
      lists[wasFixed ? 'free' : 'fixed'].push(name);
    onChange({ fixed: lists.fixed[0] ? lists.fixed : undefined, free: lists.free[0] ? lists.free : undefined });
  };
  return (
    <div class="rule-fields">
      {Object.entries(document.nodes).map(([id, node]) => (
        <div key={id} class="chips" role="group" aria-label={id}>
          <strong class="ellipsis" title={id}>
            {titleOf(store, id, document)}
          </strong>
          {Object.keys(store.definitionOf(node)?.inputs ?? {}).map((input) => (
            <Button
              key={input}
              label={labelOf(input)}

              class="chip"
              aria-pressed={!rules.isFixed(id, input)}
              onClick={() => toggle(id, input)}
            />
          ))}
        </div>
      ))}
    </div>
  );
}
