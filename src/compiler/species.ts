import { compareText } from '../document/text';
import { STATE, STATUS, type Column, type StateField } from '../ir/columns';
import type { Kernel } from '../ir/kernel';
import type { Pass, Program, SpeciesPlan } from '../ir/plan';
import { bool, float, type Value } from '../ir/value';
import type { Planes } from '../sdk/fields';
import { isPresenceTest } from '../sdk/neighbours';
import { self } from '../sdk/world';
import { lowerKernel, type Binding, type Write } from './lower';
import { lowerMap, UNBOUND, type PlanTools } from './map';
import { populationsOf, type SpeciesNeeds } from './needs';
import { recall } from './parts';
import { UniformLayout } from './program';
import { Tallies } from './tallies';
import type { Templates } from './templates';

const ALWAYS = bool(true);
/** What is charted is among them, so that it is right on the step of a birth. */
const KEPT_UP_WHEN_EMPTY: readonly Column['role'][] = ['parent', 'fullAt', 'plot', 'histogram'];

function fieldWrites(fields: Readonly<Partial<Record<StateField, Value>>>): Write[] {
  return Object.entries(fields).map(([field, value]) => [STATE[field as StateField].offset, value]);
}

function finiteOr(value: Value, fallback: Value): Value {
  return value.isFinite().select(value, fallback);
}

/** One step of every species: the stages that publish values to neighbours, the passes that move agents, and the fields. */
export function lowerStep(
  all: readonly SpeciesNeeds[],
  space: Pick<Program, 'flat' | 'wraps'>,
  tools: PlanTools,
): Program {
  const uniforms = new UniformLayout();
  const stageCount = all.reduce((most, needs) => Math.max(most, needs.layouts.length - 1), 0);
  const tallies = new Tallies(all);
  const passes: Pass[] = [];
  for (let stage = 1; stage <= stageCount + 1; stage++) {
    const isLast = stage > stageCount;
    all.forEach((needs, population) => {
      const writes = isLast ? stateWrites(needs) : stageWrites(needs, stage);
      if (writes.length === 0) return;
      const binding: Binding = {
        substitute(value) {
          if (!isPresenceTest(value)) return needs.traitBehind(value);
          const sought = populationsOf(value.set!, population, all).map((at) => all[at]!.species);
          const mayBeAbsent = sought.some(({ isMortal }) => isMortal);
          const hasFloors = needs.species.footing === 'floor' && sought.every(({ footing }) => footing);
          if (hasFloors) return value.args[mayBeAbsent ? 2 : 1];
          return mayBeAbsent ? value.args[0] : ALWAYS;
        },
        storageOf(value) {
          if (value.source.kind === 'memory')
            return { buffer: 0, column: needs.memory.get(value.source.memory)!.offset };
          const published = needs.published.get(value);
          return published && published.buffer < stage ? published : undefined;
        },
        publishedAt: (target, value) => all[target]!.published.get(value)!,
        publishedHere: (value) => needs.published.get(value)!,
        talliesOf: (total) => tallies.partsOf(total, population),
        populationsOf: (set) => populationsOf(set, population, all),
        radiusIn: (set, target) => all[target]!.radiusIn(set),
      };
      passes.push({
        population,
        buffer: isLast ? 0 : stage,
        kernel: lowerKernel(writes, binding, { ...tools, uniforms }, isLast ? needs.deposits : []),
        ...tallies.after(population, stage),
      });
    });
  }
  const populations = all.map((needs) => ({
    widths: needs.layouts.map((layout) => layout.width),
    searched: needs.searchedWith.size > 0,
  }));
  const fields = tools.parts.fields.map(({ sums, rule, repeat, standIn }) => {
    const binding: Binding = {
      ...UNBOUND,
      substitute: standIn,
      talliesOf: (total) => tallies.partsOf(total, undefined),
    };
    const lower = (planes: Planes): Kernel => lowerKernel([...planes.entries()], binding, { ...tools, uniforms });
    return { planes: rule.length, sums, rule: lower(rule), repeat: lower(repeat) };
  });
  return uniforms.program(populations, passes, space, fields);
}

function stageWrites(needs: SpeciesNeeds, stage: number): Write[] {
  return [...needs.published].flatMap(([value, { buffer, column }]): Write[] =>
    buffer === stage ? [[column, value]] : [],
  );
}

function stateWrites(needs: SpeciesNeeds): Write[] {
  const { species, memory, styles, inherited } = needs;
  const writes = fieldWrites({ id: self.id, ...species.next });
  for (const [{ offset }, value] of styles) writes.push([offset, finiteOr(value, float(0))]);
  for (const [slot, { offset, role }] of memory) {
    const before = recall(slot);
    let next = slot.next ?? before;
    const isForgotten = species.isMortal && (role === 'memory' || role === 'attribute') && !needs.staysInRow(slot.use);
    const changes = slot.next !== undefined || isForgotten || inherited.has(slot);
    if (species.isMortal && changes && !slot.isForAll && !KEPT_UP_WHEN_EMPTY.includes(role)) {
      // An empty row keeps its counts, and forgets the rest, so that the next agent in it starts afresh.
      const kept = role === 'event' || role === 'deaths' ? before : (inherited.get(slot) ?? slot.initial);
      next = self.status.le(STATUS.absent).select(kept, next);
    }
    writes.push([offset, changes ? finiteOr(next, before) : before]);
  }
  return writes;
}

export function planSpecies(needs: SpeciesNeeds, templates: Templates, tools: PlanTools): SpeciesPlan {
  const { species, memory, styles, schema } = needs;
  // A new agent has no past and sees no neighbours.
  const atStart: Binding = {
    ...UNBOUND,
    substitute: (value) =>
      value.source.kind === 'memory'
        ? value.source.memory.initial
        : (needs.traitBehind(value) ?? UNBOUND.substitute(value)),
  };
  const firstValues: Write[] = [...memory].map(([slot, { offset }]) => [offset, slot.initial]);
  for (const [{ offset }, value] of styles) firstValues.push([offset, value]);
  const spawn = fieldWrites(species.spawn);
  const { id, position, velocity } = self;
  const guard = ([column, value]: Write): Write => [column, finiteOr(value, float(0))];
  const lower = (fixed: Write[], guarded: Write[], binding = atStart): Program =>
    lowerMap([...fixed, ...guarded.map(guard)], schema.width, binding, tools);
  const offered = tools.parts.offered
    .filter((each) => memory.has(each.memory))
    .sort((a, b) => compareText(a.node.key, b.node.key));
  const initialState = fieldWrites({ id, position, velocity, ...species.initial });
  const initialiseGiven = (): Program => {
    const given = new Map(offered.map((each) => [each.memory, recall(each.memory)]));
    const firsts = new Map([...given].map(([slot, value]) => [slot, finiteOr(value, slot.initial)]));
    const binding: Binding = {
      ...atStart,
      substitute: (value) =>
        (value.source.kind === 'memory' && firsts.get(value.source.memory)) || atStart.substitute(value),
      storageOf: (value) =>
        value.source.kind === 'memory' && given.get(value.source.memory) === value
          ? { buffer: 0, column: memory.get(value.source.memory)!.offset }
          : undefined,
    };
    const writes: Write[] = [...memory].map(([slot, { offset }]) => [offset, firsts.get(slot) ?? slot.initial]);
    return lower(initialState, [...writes, ...firstValues.slice(memory.size)], binding);
  };
  return {
    key: species.node.key,
    origin: tools.origins.ofNode(species.node),
    schema,
    values: offered.map(({ node, memory: slot, modes, clock }) => ({
      name: node.path.join('/'),
      column: memory.get(slot)!,
      ...(modes && { modes, clock: memory.get(clock!) }),
    })),
    counterOrigins: Object.fromEntries(
      needs.counters.map((counter) => [counter.memory.key, tools.origins.ofNode(counter.node)]),
    ),
    ...(species.listing && { listing: templates.of(species.listing) }),
    liveJobs: needs.liveJobs,
    settings: templates.of({
      count: species.countedBy ?? species.count,
      look: species.look,
      takesRoom: species.room?.isTaken ?? false,
      histograms: Object.fromEntries(
        needs.shown.flatMap(({ memory: { key }, binning }) => (binning ? [[key, binning]] : [])),
      ),
    }),
    searchRadii: templates.of([...needs.searchedWith].filter((radius) => templates.accepts(radius))),
    searches: [...needs.searches].map(([target, radii]) => ({
      target,
      reach: lower([], [[0, [...radii].reduce((most, radius) => most.max(radius))]]),
    })),
    spawn: lower(
      fieldWrites({ id, status: (species.room?.isClear ?? ALWAYS).select(STATUS.normal, STATUS.absent) }),
      spawn,
    ),
    radius: lower([], [[0, species.traits.radius]]),
    initialise: lower(initialState, firstValues),
    ...(offered.length > 0 && { initialiseGiven: initialiseGiven() }),
  };
}
