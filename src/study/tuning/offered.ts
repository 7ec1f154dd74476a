import { library } from '../../../nodes';
import { definitionsFor } from '../../compiler/definitions';
import { orElse } from '../../document/problems';
import { getOwn, type GraphDocument, type Pair } from '../../document/types';
import { isWire } from '../../document/wires';
import { adaptedTo, type NodeDefinition } from '../../sdk/node';
import type { InputSpec } from '../../sdk/ports';
import { inputsFedBy, numberInput, usualRange, type Free } from './free-values';
import { idleTest } from './idle';
import type { LookName } from './looks';
import { liveSpecies, rulesOf } from './rules';
import { factorFor, hasTrueMeasures, scaleIn, valueOf } from './scale';
import { sightsFor, withSights } from './sight';
import type { Want } from './wish';

const MOST_SUGGESTED = 8;
/** With fewer sliders than this, the author has not said which values matter. */
const ENOUGH_SLIDERS = 2;
/** From the most likely to shape the flock to the least. */
const RANK = { slider: 0, speed: 1, weight: 2, sight: 3, rule: 4, other: 5 } as const;

export interface Offer extends Free {
  /** Whether it is free until the user says otherwise. */
  readonly isSuggested: boolean;
  /** Whether it is worth setting free when a wish is not met. */
  readonly isPromising: boolean;
}

export interface Wish {
  readonly look?: LookName | undefined;
  readonly wants?: readonly Want[];
}

/** Every typed-in number that a run reads, with the range of its slider. The likeliest to meet the wish come first. */
export function offersIn(given: GraphDocument, wish: Wish = {}): Offer[] {
  const document = withSights(given, sightsFor(given, wish.look));
  const definitions = definitionsFor(document, library);
  const rules = rulesOf(document);
  const isIdle = idleTest(document);
  const scale = scaleIn(document);
  const speeds = speedsFor(document, wish);
  const ranked = Object.entries(document.nodes).flatMap(([id, node]) => {
    const definition = adaptedTo(node, definitions.get(node.type));
    if (!definition || node.muted || definition.role === 'ghosts') return [];
    const isSlider = definition.role === 'parameter';
    return Object.entries(definition.inputs).flatMap(([name, spec]) => {
      const input = `${id}.${name}`;
      if (isWire(getOwn(node.inputs, name)) || isIdle({ node: id, input: name })) return [];
      const found = orElse(
        () => numberInput(document, input),
        () => undefined,
      );
      if (found?.own === undefined) return [];
      const isScaled = rules.has(id) || definition.role === 'species';
      const [low, high] = speeds.get(input)?.range ?? usualRange(found, isScaled ? factorFor(spec, scale) : 1);
      const isRule = rules.has(id) && !found.spec.integer;
      const asRule = isSlider && inputsFedBy(document, id).length > 0 ? RANK.slider : rankOf(definition, name, spec);
      const rank = isRule ? asRule : speeds.has(input) ? RANK.speed : RANK.other;
      // A look hangs on how far agents see. How widely they see mostly gives the search more ways to go astray.
      const isForLook =
        wish.look && rank === RANK.sight && definition.role === 'neighbours' ? name === 'radius' : undefined;
      const isConstant = isRule && definition.role === 'formula';
      const isOwnRadius = rank === RANK.sight && spec.unit === 'm' && getOwn(given.nodes, id) !== undefined;
      const isOfModel = isConstant || isOwnRadius || rank === RANK.slider || speeds.get(input)?.isNeeded === true;
      return low < high ? { input, low, high, rank, isForLook, isConstant, isOfModel } : [];
    });
  });
  ranked.sort((a, b) => a.rank - b.rank);
  const count = (from: number, to: number): number => ranked.filter(({ rank }) => rank >= from && rank <= to).length;
  const hasWeights = count(RANK.slider, RANK.sight) > count(RANK.speed, RANK.speed);
  const last = count(RANK.slider, RANK.slider) >= ENOUGH_SLIDERS ? RANK.speed : hasWeights ? RANK.sight : RANK.rule;
  // A model that is all formulas is fitted by its own constants. Limits of speed or a blind angle would make it another model.
  const weights = ranked.filter(({ rank }) => rank === RANK.weight);
  const isOwnModel = weights.length > 0 && weights.every(({ isConstant }) => isConstant);
  const likeliest = ranked
    .filter(({ rank, isOfModel }) => rank <= last && (isOfModel || !isOwnModel))
    .slice(0, MOST_SUGGESTED)
    .map(({ input }) => input);
  return ranked.map(({ input, low, high, rank, isForLook }) => ({
    input,
    low,
    high,
    isSuggested: isForLook ?? likeliest.includes(input),
    isPromising: rank <= Math.max(last, RANK.sight),
  }));
}

export function suggestedIn(offers: readonly Offer[]): Offer[] {
  return offers.filter(({ isSuggested }) => isSuggested);
}

interface SpeedLimit {
  readonly range: Pair;
  /** Whether the limits as they are rule out the wanted speed. */
  readonly isNeeded: boolean;
}

/** The limits of speed that a wish needs, each with its range. A look needs a min speed, since a flock that may stop, stops. */
function speedsFor(document: GraphDocument, { look, wants = [] }: Wish): Map<string, SpeedLimit> {
  const speeds = new Map<string, SpeedLimit>();
  for (const id of liveSpecies(document).filter((each) => !hasTrueMeasures(document, [each]))) {
    const [least = 0, most = 0] = ['minSpeed', 'maxSpeed'].map((input) => valueOf(document, `${id}.${input}`));
    const want = wants.find(({ measure }) => measure === 'speed' || measure === `${id}.speed`);
    const wanted = want && (want.value ?? want.atMost ?? want.under ?? want.atLeast ?? want.over);
    const times = (factor: number): number => Number((wanted! * factor).toPrecision(2));
    if (wanted) {
      const isNeeded = wanted < least || wanted > most;
      speeds.set(`${id}.minSpeed`, { range: [0, Math.max(least, times(1.5))], isNeeded });
      speeds.set(`${id}.maxSpeed`, { range: [Math.min(most, times(0.5)), Math.max(most, times(3))], isNeeded });
    } else if (look && least === 0 && most > 0) speeds.set(`${id}.minSpeed`, { range: [0, most], isNeeded: false });
  }
  return speeds;
}

/** A weight is what scales with the body and shows no unit. Sight is how far and how widely an agent sees. */
function rankOf({ outputs, inputs, role }: NodeDefinition, name: string, spec: InputSpec): number {
  const { unit, seenWithin, scalesAs } = spec;
  // No wish says that agents should keep clear of obstacles, so a search would trade that away.
  if (Object.values(inputs).some(({ type }) => type === 'obstacle')) return RANK.other;
  if (name === 'weight' || scalesAs || role === 'formula') return RANK.weight;
  const isEye =
    Object.values<string>(outputs).includes('neighbours') ||
    Object.values(inputs).some((other) => other.seenWithin && inputs[other.seenWithin]?.type === 'float');
  return (isEye && (unit === 'm' || unit === '°')) || seenWithin !== undefined ? RANK.sight : RANK.rule;
}
