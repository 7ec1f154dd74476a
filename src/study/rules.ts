import { library } from '../../nodes';
import { definitionsFor, type Definitions } from '../compiler/definitions';
import { removeNodes, rewire, withInput } from '../document/edits';
import { isRunGoal, typesUsedBy } from '../document/goal';
import { goalsOf, type Goal, type Lesson } from '../document/lesson';
import { didYouMean, fail, orElse, quote } from '../document/problems';
import { cleanName, compareText, readNumber } from '../document/text';
import { getOwn, graphsIn, GROUP_INPUT, GROUP_OUTPUT, GROUP_PREFIX, groupNameOf } from '../document/types';
import { groupsUsedBy, isRecord, settingsOf } from '../document/types';
import type { Graph, GraphDocument, GraphNode, Group } from '../document/types';
import { sourcesOf, upstream } from '../document/upstream';
import { resolveReference } from '../document/wires';
import { FORMULA } from '../maths/conversion';
import { isMathsType } from '../maths/maths';
import { adaptedTo } from '../sdk/node';
import { roleOf, type NodeRole } from '../sdk/roles';
import { originOf, untraced } from './plain-form/origins';
import { plainForm } from './plain-form/plain-form';
import { withStandIns } from './plain-form/stand-ins';
import { Wiring } from './plain-form/wiring';
import { withoutFaults, type Fault } from './put-back';

/** These set the task, where the other nodes solve it. */
const SETTING_CATEGORIES = ['world', 'terrain'];
const ALWAYS_ALLOWED: readonly (NodeRole | undefined)[] = ['reroute', 'parameter', 'reporter'];
const OPEN_SPECIES_INPUTS = ['steering', 'colour', 'tint', 'tintColour'];

export interface Judged {
  /** The graph that the goals are tried on. */
  readonly document: GraphDocument;
  /** Each change of the student's that does not count. */
  readonly ignored: readonly string[];
}

/** What a lesson lets a student change in its starting graph. */
export class LessonRules {
  private readonly fixed: ReadonlySet<string>;
  private readonly free: ReadonlySet<string>;
  /** Nodes of which every input is the lecturer's, unless it is free. */
  private readonly whole: ReadonlySet<string>;
  /** Those, and the nodes with only some inputs fixed. */
  readonly kept: ReadonlySet<string>;
  private readonly definitions: Definitions;

  constructor(
    private readonly start: GraphDocument,
    private readonly lesson: Lesson,
  ) {
    this.definitions = orElse(
      () => definitionsFor(start, library),
      () => library,
    );
    this.fixed = new Set(lesson.fixed);
    this.free = new Set(lesson.free);
    for (const name of [...this.fixed, ...this.free]) {
      const fault = faultInName(start, name);
      if (fault) fail('format', `The lesson names ${quote(name)}, but ${fault}`);
    }
    const named = [...this.fixed].map((name) => resolveReference(start, name).node);
    const ids = Object.keys(start.nodes);
    const isSpecies = (id: string): boolean => roleOf(getOwn(start.nodes, id), library) === 'species';
    const whole = new Set(
      ids.filter((id) => this.fixed.has(id) || (!isSpecies(id) && this.setsTask(start.nodes[id]!.type))),
    );
    this.whole = whole;
    // Whatever feeds a fixed input is fixed too, which may fix more inputs. A wire from a species only names it.
    for (let size = -1; size < whole.size;) {
      size = whole.size;
      for (const id of ids) {
        const wires = Object.entries(start.nodes[id]!.inputs ?? {}).filter(([input]) => this.isFixed(id, input));
        const sources = wires.flatMap(([, entry]) => sourcesOf(start, entry));
        for (const source of upstream(start, sources, (each, input) => !isSpecies(each) && !this.isFree(each, input)))
          if (!isSpecies(source)) whole.add(source);
      }
    }
    this.kept = new Set([...whole, ...named, ...ids.filter(isSpecies)].filter((id) => !this.free.has(id)));
  }

  isFixed(id: string, input: string): boolean {
    if (this.isFree(id, input)) return false;
    if (this.whole.has(id) || this.fixed.has(`${id}.${input}`)) return true;
    return roleOf(getOwn(this.start.nodes, id), library) === 'species' && !OPEN_SPECIES_INPUTS.includes(input);
  }

  /** A student's graph, with all that is the lecturer's put back. A change that leaves its behaviour alone is no change. */
  judge(work: GraphDocument): Judged {
    const { document, faults } = this.examine(work);
    return { document, ignored: [...new Set(faults.map(({ note }) => note))] };
  }

  /** The student's own document, less just those changes that do not count. */
  putBack(work: GraphDocument): { document: GraphDocument; isOpenedOut: boolean } {
    const { document, faults } = this.examine(work);
    const mended = withoutFaults(work, this.start, faults);
    // A fixed wire may have to be led where one of the student's groups now stands.
    const isOpenedOut = this.examine(mended).faults.length > 0;
    return { document: isOpenedOut ? document : mended, isOpenedOut };
  }

  private examine(work: GraphDocument): { document: GraphDocument; faults: Fault[] } {
    const { start } = this;
    const faults: Fault[] = [];
    const given = settingsOf(start);
    const found = settingsOf(work);
    for (const [key, what] of [
      ['seed', 'the seed'],
      ['timeStep', 'the time step'],
      ['world', 'the world'],
    ] as const)
      if (JSON.stringify(given[key]) !== JSON.stringify(found[key]))
        faults.push({ kind: 'setting', note: `changed ${what}` });

    const isAllowed = this.allowedTypes();
    const keptNodes = [...this.kept].map((id) => start.nodes[id]!);
    const keptGroups = groupsUsedBy(start, keptNodes);
    const changedGroups = new Set(
      [...keptGroups].flatMap(([name, group]) =>
        canonical(getOwn(work.groups, name)) === canonical(group) ? [] : [name],
      ),
    );
    const asked = new Set(goalsOf(this.lesson).flatMap(typesAskedFor));
    const plain = this.withStandIns(
      plainForm(work, {
        start,
        isAllowed,
        setsTask: (type) => this.setsTask(type),
        kept: this.kept,
        changedGroups,
        asked,
      }),
    );
    const unfolded = graphsIn(plain).flatMap(({ nodes }) =>
      Object.values(nodes).filter((node) => !originOf(node).isFolded),
    );
    for (const name of changedGroups)
      if (unfolded.some((node) => groupNameOf(node) === name))
        faults.push({ kind: 'group', name, note: `changed the group ${quote(name)}` });

    const groups = new Map<string, Group>(keptGroups);
    for (const [name, group] of Object.entries({ ...start.groups, ...plain.groups }))
      if (!keptGroups.has(name))
        groups.set(name, this.withOwnReporters(pruned(group, getOwn(start.groups, name), isAllowed, faults)));
    const graph = pruned(plain, start, isAllowed, faults);
    const nodes = new Map(
      Object.entries(this.withOwnReporters(graph, (id) => this.free.has(id) || this.kept.has(id)).nodes),
    );
    const wirings = [start, graph].map((each) => new Wiring(each, this.definitions, (id) => this.kept.has(id)));
    for (const id of this.kept) nodes.set(id, this.restored(id, wirings[0]!, wirings[1]!, faults));

    const { seed, timeStep, world } = start;
    const parts = {
      nodes: Object.fromEntries(nodes),
      groups: groups.size > 0 ? Object.fromEntries(groups) : undefined,
    };
    return { document: untraced({ ...work, seed, timeStep, world, ...parts }), faults };
  }

  private withStandIns(plain: GraphDocument): GraphDocument {
    const { start, kept, definitions } = this;
    const named = goalsOf(this.lesson)
      .flatMap(referencesIn)
      .map((name) => resolveReference(start, name).node);
    const isKept = (id: string): boolean => kept.has(id);
    // A species' id is in each of its agents' random numbers.
    const ids = [...new Set([...kept, ...named])].filter(
      (id) => getOwn(start.nodes, id) && roleOf(start.nodes[id], library) !== 'species',
    );
    const given = new Wiring(start, definitions, isKept);
    return withStandIns(plain, definitions, {
      given,
      ids,
      isKept,
      setsTask: (type) => this.setsTask(type),
      isFixed: (id, input) => this.isFixed(id, input),
    });
  }

  private isFree(id: string, input: string): boolean {
    if (this.free.has(id) || this.free.has(`${id}.${input}`)) return true;
    // Each new name in a student's formula is a new input, which the lecturer could not have freed.
    return this.mayRewrite(id) && !takes(this.start.nodes[id]!, input);
  }

  private mayRewrite(id: string): boolean {
    return this.free.has(`${id}.expression`) && getOwn(this.start.nodes, id)?.type === FORMULA;
  }

  private setsTask(type: string): boolean {
    const inner = [...groupsUsedBy(this.start, [{ type }]).values()].flatMap(({ nodes }) => Object.values(nodes));
    const known = [{ type }, ...inner].flatMap((node) => library.get(node.type) ?? []);
    return known.some(
      ({ role, category }) => role === 'reporter' || role === 'species' || SETTING_CATEGORIES.includes(category),
    );
  }

  /** The palette, and copies of the nodes that the student was given to work on. */
  private allowedTypes(): (type: string) => boolean {
    const { palette } = this.lesson;
    const given = Object.entries(this.start.nodes);
    const types = new Set([
      GROUP_INPUT,
      GROUP_OUTPUT,
      ...(palette ?? []),
      ...given.flatMap(([id, { type }]) => (this.kept.has(id) ? [] : [type])),
    ]);
    const hasSpecies = given.some(([, node]) => roleOf(node, library) === 'species');
    return (type) => {
      const role = roleOf({ type }, library);
      if (types.has(type) || ALWAYS_ALLOWED.includes(role)) return true;
      // A formula can be expanded into these.
      if (types.has(FORMULA) && isMathsType(type)) return true;
      // A copy of a group that sets the task would bring its species and reporters with it.
      if (type.startsWith(GROUP_PREFIX)) return !this.setsTask(type);
      return !palette && !(hasSpecies && role === 'species');
    };
  }

  /** Renames any Event, Plot or other reporter of the student's that could pass for the one that a goal reads. */
  private withOwnReporters<G extends Graph>(graph: G, isGiven: (id: string) => boolean = () => false): G {
    const read = goalsOf(this.lesson).flatMap((goal) => (isRunGoal(goal) ? (goal.event ?? goal.measure!) : []));
    const taken = new Set(['arrived', '', ...read].map(cleanName));
    const nodes = Object.entries(graph.nodes).map(([id, node]) => {
      const name = getOwn(node.inputs, 'name');
      const endings = ['', ...Object.keys(library.get(node.type)?.charts ?? {})];
      const isHarmless =
        roleOf(node, library) !== 'reporter' ||
        (typeof name === 'string' && !endings.some((ending) => taken.has(cleanName(name.trim() + ending))));
      return [id, isHarmless || isGiven(id) ? node : withInput(node, 'name', `my ${id}`)];
    });
    return { ...graph, nodes: Object.fromEntries(nodes) };
  }

  private restored(id: string, start: Wiring, work: Wiring, faults: Fault[]): GraphNode {
    const given = this.start.nodes[id]!;
    const found = getOwn(work.graph.nodes, id);
    const name = given.title ?? id;
    if (found?.type !== given.type) {
      const isThere = (source: string): boolean => this.kept.has(source) || Object.hasOwn(work.graph.nodes, source);
      const node = rewire(given, (wire) => (isThere(resolveReference(this.start, wire).node) ? wire : undefined));
      faults.push({ kind: 'deleted', id, node, note: `deleted ${name}` });
      return node;
    }
    const changed = { kind: 'changed', id, places: originOf(found).places } as const;
    if (!found.muted !== !given.muted)
      faults.push({ ...changed, note: `${found.muted ? 'muted' : 'unmuted'} ${name}` });
    const isDropped = (input: string): boolean => this.mayRewrite(id) && !takes(found, input);
    const inputs = Object.keys({ ...given.inputs, ...found.inputs }).filter(
      (input) => this.isFixed(id, input) && !isDropped(input),
    );
    for (const input of inputs)
      if (input !== 'events' && start.keyAt(id, input) !== work.keyAt(id, input))
        faults.push({ ...changed, input, note: `changed ${name}.${input}` });
    const node: GraphNode = { ...found, muted: given.muted, inline: given.inline };
    return inputs.reduce((result, input) => withInput(result, input, getOwn(given.inputs, input)), node);
  }
}

function takes(node: GraphNode, input: string): boolean {
  return getOwn(adaptedTo(node, library.get(node.type))?.inputs, input) !== undefined;
}

/** Leaves out the nodes that a student may not add. */
function pruned<G extends Graph>(
  graph: G,
  original: Graph | undefined,
  isAllowed: (type: string) => boolean,
  faults: Fault[],
): G {
  const titleOf = (type: string): string => library.get(type)?.title ?? quote(type);
  const nodes = Object.entries(graph.nodes);
  for (const { place, type } of nodes.flatMap(([, node]) => originOf(node).changedCopies ?? []))
    faults.push({ kind: 'copy', place, type, note: `changed the inside of ${titleOf(type)}` });
  const refused = nodes.filter(([id, { type }]) => getOwn(original?.nodes, id)?.type !== type && !isAllowed(type));
  for (const [, node] of refused) {
    const { places, partOf = node.type } = originOf(node);
    faults.push({ kind: 'added', places, note: `added ${titleOf(partOf)}` });
  }
  // A formula goes as a whole.
  const gone = new Set(refused.flatMap(([, node]) => originOf(node).places));
  const pieces = nodes.filter(
    ([, node]) => originOf(node).partOf && originOf(node).places.some((place) => gone.has(place)),
  );
  return removeNodes(
    graph,
    [...refused, ...pieces].map(([id]) => id),
  );
}

function typesAskedFor(goal: Goal): string[] {
  if ('uses' in goal) return typesUsedBy(goal);
  return 'input' in goal && goal.type !== undefined ? [goal.type] : [];
}

/** Whatever in a goal could name a node. */
function referencesIn(part: unknown): string[] {
  if (typeof part === 'string') return [part];
  return typeof part === 'object' && part !== null ? Object.values(part).flatMap(referencesIn) : [];
}

/** What is wrong with a `NODE` or a `NODE.INPUT` that a lesson fixes or frees. */
export function faultInName(start: Graph, name: string): string | undefined {
  const { node, output: input } = resolveReference(start, name);
  const type = getOwn(start.nodes, node)?.type;
  if (type === undefined)
    return `the graph has no such node.${didYouMean(name.split('.')[0]!, Object.keys(start.nodes))}`;
  const inputs = adaptedTo(start.nodes[node]!, library.get(type))?.inputs;
  if (input === undefined || !inputs || getOwn(inputs, input)) return undefined;
  return `that node has no such input.${didYouMean(input, Object.keys(inputs))}`;
}

/** Equal for values that differ only in the order of keys, in quotes round numbers, or in where nodes stand. */
function canonical(value: unknown): string {
  const ordered = (key: string, item: unknown): unknown => {
    if (key === 'position' && Array.isArray(item) && item.length === 2) return undefined;
    if (key === 'folded' && typeof item === 'boolean') return undefined;
    if (typeof item === 'string') return readNumber(item) ?? item;
    return isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => compareText(a, b))) : item;
  };
  return JSON.stringify(value ?? null, ordered);
}
