// Nobody writes another agent: parents and empty places pair off, and each place then copies from its parent.
import { bool, float, int, partnerOf, Random, saltOf, self, STATUS, supposing, world } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Int, Motion, Numeric, SpeciesDescription } from '../../../src/sdk';

/** One rule by which the living give birth. */
export interface Breeding {
  readonly key: string;
  readonly wants: Bool;
  /** From the parent to the child. */
  readonly distance: Float;
  /** Called by each species that takes the rule. */
  taken(): void;
  /** It comes with the rule, so that only a game that breeds loads it. */
  readonly arrange: typeof arrangeBirths;
}

/** What a species' other rules of birth make of a row. */
export interface Place {
  readonly count: Float;
  readonly isFree: Bool;
  /** Whether its agent dies on this step, by each rule. */
  readonly deaths: readonly Bool[];
  /** Whether a birth is waiting for its agent to die. */
  readonly isAwaited: Bool | undefined;
  readonly isCalled: Bool;
}

export interface Births {
  /** Whether this empty row gets a child now, and how that child's parent moves. */
  readonly isFilled: Bool;
  readonly parent: Motion;
  /** Whether it holds an unborn child, and the move that takes that from its parent's side. */
  readonly isChild: Bool;
  readonly aside: Motion;
  /** Whether a new agent is sent to the spawn region in this row. */
  readonly isCalled: Bool;
  readonly traits: { readonly birthRule: Int; readonly isRelieved: Bool };
  readonly inherit: SpeciesDescription['inherit'];
}

const IDS = 2 ** 24 - 1;

/** Shuffles the ids afresh on each step, so that none is favoured when places are short. No two get the same turn. */
function turnOf(key: string): Float {
  const dice = world.seed.hash(saltOf(key)).hash(world.step);
  const stir = (bits: Int, round: number): Int => {
    const product = bits.add(dice.hash(round)).mul(0x9e3779).bitAnd(IDS);
    return product.bitXor(product.shiftRight(12));
  };
  return [0, 1, 2].reduce(stir, self.id.toInt()).toFloat();
}

export function arrangeBirths(wired: readonly Breeding[], place: Place, context: BuildContext): Births {
  for (const rule of wired) rule.taken();
  // An agent has one child a step. Where several rules ask for it, their keys say which gets it, and not their wires.
  const rules = wired.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const byRule = <V extends Int | Float>(valueOf: (rule: Breeding) => V): V =>
    rules.slice(1).reduce((chosen, rule) => rule.wants.select(valueOf(rule), chosen) as V, valueOf(rules[0]!));
  const isAlive = self.status.gt(STATUS.absent);
  // The dying have no child, though a birth may itself be the cause of a death.
  const survives = place.deaths
    .flatMap((death) => supposing(death, self.birthRule, int(0)) ?? [])
    .reduce((lives, death) => lives.and(death.not()), isAlive);
  const wants = survives.and(rules.map((rule) => rule.wants).reduce((any, each) => any.or(each)));

  // An Emitter's turn may fall on a row that a child has taken. Its agent then asks for a place on the Emitter's behalf.
  const { isAwaited } = place;
  const partner = partnerOf(isAwaited?.or(wants) ?? wants, place.isFree, turnOf(context.key));
  const isServed = isAlive.and(partner.isFound);
  const isTaken = isAlive.not().and(partner.isFound);
  const givesBirth = isAwaited ? isServed.and(wants) : isServed;
  const isFilled = isAwaited ? isTaken.and(partner.valueOf(wants.toFloat()).gt(0)) : isTaken;
  const isCalled = isAwaited ? place.isCalled.or(isTaken.and(isFilled.not())) : place.isCalled;
  context.count('gave birth', givesBirth);

  const parent = context.record('parent');
  parent.keep(isFilled.select(partner.valueOf(self.id), isCalled.select(-1, parent.value)));
  const isChild = self.status.eq(STATUS.unborn).and(parent.value.ge(0));
  const fullAt = context.record('fullAt');
  fullAt.keep((isAwaited ? wants : isAlive).and(partner.isLacking).select(place.count, fullAt.value));

  const distance = context.remember('distance from parent', float(0));
  distance.passOn(byRule((rule) => rule.distance));
  // The parent moves on during the two steps of a birth.
  const lead = self.velocity.mul(self.freedom).mul(world.timeStep.mul(2));
  const side = Random.byStep(`${context.key} beside`).direction().mul(distance.value);
  return {
    isFilled,
    parent: { position: partner.valueOf(self.position), velocity: partner.valueOf(self.velocity) },
    isChild,
    aside: { position: self.position.add(lead).add(side), velocity: self.velocity },
    isCalled,
    traits: {
      birthRule: givesBirth.select(
        byRule(({ key }) => saltOf(key)),
        int(0),
      ),
      isRelieved: isAwaited ? isServed.and(wants.not()) : bool(false),
    },
    inherit: (passedOn, own, fresh) =>
      isFilled.select(partner.valueOf(passedOn as Numeric), isChild.select(own as Numeric, fresh as Numeric)),
  };
}
