import { computed, type ReadonlySignal } from '@preact/signals';
import { expand } from '../../compiler/expand';
import { rulesOf } from '../../compiler/rules';
import { orElse } from '../../document/problems';
import type { Graph, GraphDocument } from '../../document/types';
import type { Theme } from '../../editor/appearance';
import { titlesAlong } from '../../editor/panels/names';
import type { EditorStore } from '../../editor/store';
import { HUES, seriesColour, type Hue } from '../../editor/series-colours';
import { nameOfSwitch, switchFor, withSwitch, type RuleSwitch, type SwitchState } from './switches';

export interface ShownRule {
  /** That of its force in a finding. */
  readonly key: string;
  readonly path: readonly string[];
  readonly title: string;
  readonly colour: string;
  readonly control: RuleSwitch | undefined;
}

type Change = readonly [RuleSwitch, SwitchState];

/** The three rules keep their colours from graph to graph. */
const USUAL_HUES: ReadonlyMap<string, Hue> = new Map([
  ['separation', 'orange'],
  ['alignment', 'blue'],
  ['cohesion', 'green'],
]);

/** The rules that steer one species, muted ones too, and the switches that mute them. */
export class Rules {
  readonly all: ReadonlySignal<readonly ShownRule[]> = computed(() => this.list());
  /** The title of the Species node, and its path. */
  readonly species: ReadonlySignal<{ title: string; path: readonly string[] } | undefined> = computed(() => {
    const path = this.flat.value?.species.path;
    const title = path && titlesAlong(this.store, path).at(-1);
    return path && { path, title: title ?? path.at(-1)! };
  });
  private readonly flat = computed(() => {
    const name = this.speciesName.value;
    if (name === undefined) return undefined;
    const graph = orElse(
      () => expand(unmuted(this.store.meaning.value), this.store.library),
      () => undefined,
    );
    const species = graph && [...graph.nodes.values()].find(({ path }) => path.join('/') === name);
    return species && { graph, species };
  });

  constructor(
    private readonly store: EditorStore,
    private readonly speciesName: ReadonlySignal<string | undefined>,
    private readonly theme: ReadonlySignal<Theme>,
  ) {}

  isSolo({ control }: ShownRule): boolean {
    const others = this.switchesBut(control);
    return control?.isOff === false && others.length > 0 && others.every(({ isOff }) => isOff);
  }

  toggleMute({ control }: ShownRule): void {
    if (control) this.set([[control, control.isOff ? 'on' : 'off']]);
  }

  /** Silences every other rule, or brings back those that this silenced. */
  toggleSolo(rule: ShownRule): void {
    const others = this.switchesBut(rule.control);
    const all = (switches: readonly RuleSwitch[], state: SwitchState): Change[] =>
      switches.map((each) => [each, state]);
    if (this.isSolo(rule)) {
      const silenced = others.filter(({ isOffBySolo }) => isOffBySolo);
      // With all muted by hand, those come back that have a weight to come back to.
      return this.set(all(silenced.length > 0 ? silenced : others.filter(({ weight }) => weight?.whenOn !== 0), 'on'));
    }
    if (rule.control) this.set([[rule.control, 'on'], ...all(others, 'off by solo')]);
  }

  private switchesBut(control: RuleSwitch | undefined): RuleSwitch[] {
    const skipped = control && nameOfSwitch(control);
    return this.all.value.flatMap((each) =>
      each.control && nameOfSwitch(each.control) !== skipped ? each.control : [],
    );
  }

  private set(changes: readonly Change[]): void {
    this.store.edit((document) => changes.reduce((edited, change) => withSwitch(edited, ...change), document));
  }

  private list(): ShownRule[] {
    const { store } = this;
    if (!this.flat.value) return [];
    const { graph, species } = this.flat.value;
    const rules = [...new Map(rulesOf(graph, species.key).map((rule) => [rule.key, rule])).values()];
    const titles = rules.map(({ path }) => titlesAlong(store, path).at(-1) ?? path.at(-1)!);
    const places = rules.map(({ path }) => titlesAlong(store, path).slice(-2).join(' › '));
    const kinds = titles.map((title) => title.toLowerCase().split(' ')[0]!);
    const usual = kinds.map((kind, index) => (kinds.indexOf(kind) === index ? USUAL_HUES.get(kind) : undefined));
    const spare = [...HUES.slice(3), ...HUES.slice(0, 3)].filter((hue) => !usual.includes(hue));
    let used = 0;
    return rules.map(({ key, path }, index) => {
      const title = titles[index]!;
      const place = places[index]!;
      const longer = isShared(places, place) ? `${title} (${path.join('/')})` : place;
      return {
        key,
        path,
        title: isShared(titles, title) ? longer : title,
        colour: seriesColour(usual[index] ?? spare[used++ % spare.length]!, this.theme.value),
        control: switchFor(store.meaning.value, store.definitions.value, path),
      };
    });
  }
}

function isShared(names: readonly string[], name: string): boolean {
  return names.indexOf(name) !== names.lastIndexOf(name);
}

function unmuted(document: GraphDocument): GraphDocument {
  const mapped = <T>(record: Readonly<Record<string, T>>, change: (item: T) => T): Record<string, T> =>
    Object.fromEntries(Object.entries(record).map(([name, item]) => [name, change(item)]));
  const inGraph = <G extends Graph>(graph: G): G => ({
    ...graph,
    nodes: mapped(graph.nodes, (node) => (node.muted ? { ...node, muted: false } : node)),
  });
  return { ...inGraph(document), groups: mapped(document.groups ?? {}, inGraph) };
}
