import { signal } from '@preact/signals';
import * as v from 'valibot';
import type { ViewProps } from '../../app/feature';
import { tabStorage } from '../../app/sharing/web-storage';
import { fail, orElse, quote } from '../../document/problems';
import { readWrittenNumber } from '../../document/text';
import { getOwn, settingsOf, type GraphDocument } from '../../document/types';
import { formatCount } from '../../document/limits';
import { shownSpec } from '../../compiler/slider-spec';
import type { EditorStore } from '../../editor/store';
import { inputNamed } from '../../study/setting';
import { MOST_RUNS, MOST_STEPS, readSweep, valueText, type Sweep } from '../../study/sweep';
import { describeValueList, readValueList } from '../../study/value-list';
import { firstSweep } from './candidates';

const STORED = 'typed-sweep';
/** By a box's label: its text, and the value that the graph had there, as plain text. */
const TEXTS = v.fallback(v.record(v.string(), v.object({ text: v.string(), over: v.string() })), {});

const COUNTS = {
  steps: { label: 'Steps', min: 0, max: MOST_STEPS },
  average: { label: 'Average the last', min: 0, max: MOST_STEPS },
  seeds: { label: 'Seeds', min: 1, max: MOST_RUNS },
  firstSeed: { label: 'First seed', min: Number.MIN_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER - MOST_RUNS },
} as const;
type Count = keyof typeof COUNTS;

/** One box of the form. */
export interface Box {
  readonly label: string;
  readonly text: string;
  /** What the graph has for it. */
  readonly plain: string;
  /** How its text is read, where it can be. */
  readonly reading?: string;
  readonly fault?: string;
}

export interface Form {
  readonly varied: readonly Box[];
  readonly counts: readonly Box[];
  /** With what every box says, but for those that have a fault. */
  readonly sweep: Sweep;
}

/** The form's texts, which stay as they were typed: when they are refused, when the panel closes, and over a reload. */
export class TypedSweep {
  private readonly texts = signal(v.parse(TEXTS, tabStorage.get(STORED)));
  private readonly store: EditorStore;

  constructor({ store }: ViewProps) {
    this.store = store;
    const load = store.loads.peek();
    store.loads.subscribe((loads) => loads === load || this.setTexts({}));
  }

  /** The graph's own set-up, or one to start from. Throws a `GraphError` if that is damaged. */
  get saved(): Sweep {
    return readSweep(this.store.document.value) ?? firstSweep(this.store);
  }

  get form(): Form {
    const document = this.store.document.value;
    const { saved } = this;
    let sweep = saved;
    const varied = saved.vary.map(({ input, values }, index) =>
      this.box(`Values of ${input}`, values.map(valueText).join(', '), (text, isTyped) => {
        const named = inputNamed(document, input);
        const node = document.nodes[named.id]!;
        const { unit } = named.spec ? shownSpec(node, this.store.definitionOf(node), named.input, named.spec) : {};
        // A file's own values are not read from their text, which could part a word at its comma.
        const list = isTyped
          ? readValueList({ ...named, spec: named.spec && { ...named.spec, unit } }, text)
          : { values, notes: [] };
        sweep = { ...sweep, vary: sweep.vary.with(index, { input, values: list.values }) };
        return [`${describeValueList(list.values, unit)}.`, ...list.notes].join(' ');
      }),
    );
    const counts = (Object.keys(COUNTS) as Count[]).map((key) => {
      const now = countIn(saved, key, document);
      return this.box(COUNTS[key].label, String(now), (text) => {
        const count = readCount(key, text);
        if (count !== now) sweep = { ...sweep, [key]: count };
        return undefined;
      });
    });
    return { varied, counts, sweep };
  }

  type({ label, plain }: Box, text: string): void {
    this.setTexts({ ...this.texts.peek(), [label]: { text, over: plain } });
  }

  /** Puts what can be read in the graph. Returns the first box that cannot be. */
  keep(): Box | undefined {
    const before = this.form;
    if (JSON.stringify(before.sweep) !== JSON.stringify(this.saved)) this.save(before.sweep);
    const boxes = boxesOf(before);
    const after = boxesOf(this.form);
    const typed = boxes.flatMap(({ label, text }, index) => {
      const over = after[index]!.plain;
      return text === over ? [] : [[label, { text, over }] as const];
    });
    this.setTexts(Object.fromEntries(typed));
    return boxes.find(({ fault }) => fault !== undefined);
  }

  save(sweep: Sweep): void {
    this.store.edit((document) => ({ ...document, sweep: readSweep({ ...document, sweep }) }));
  }

  /** An undo that changes the graph's value takes the text away too. */
  private box(label: string, plain: string, read: (text: string, isTyped: boolean) => string | undefined): Box {
    const typed = getOwn(this.texts.value, label);
    const text = typed?.over === plain ? typed.text : plain;
    return orElse<Box>(
      () => ({ label, text, plain, reading: read(text, text !== plain) }),
      ({ problems }) => ({ label, text, plain, fault: problems[0]!.message }),
    );
  }

  private setTexts(texts: v.InferOutput<typeof TEXTS>): void {
    this.texts.value = texts;
    tabStorage.set(STORED, texts);
  }
}

function boxesOf({ varied, counts }: Form): Box[] {
  return [...varied, ...counts];
}

function countIn(sweep: Sweep, key: Count, document: GraphDocument): number {
  return sweep[key] ?? (key === 'firstSeed' ? settingsOf(document).seed : 0);
}

function readCount(key: Count, text: string): number {
  const { min, max } = COUNTS[key];
  const count = key === 'average' && text.trim() === '' ? 0 : readWrittenNumber(text, 'thousands');
  if (count === undefined || !Number.isInteger(count))
    fail('bad-value', `This should be one whole number, not ${quote(text)}.`);
  if (count > max) fail('limit', `${formatCount(count)} is over the limit of ${formatCount(max)}.`);
  return count < min ? fail('bad-value', `This should be at least ${min}.`) : count;
}
