// Taking from a field spans two steps. Agents deposit what they ask for, and the rule keeps the share that each cell could
// give. On the next step each agent multiplies the two.
import { float, OVERFLOW, Value, VARIES, world } from '../../../src/sdk';
import type { FieldDescription, Float } from '../../../src/sdk';
import { OWN_CELL } from './grid';
import { PLANE, type Field } from './signal';

/** Smaller values become 0, since processors are slow with the tiniest floats. */
const LEAST = 1e-30;
/** Rounding could otherwise make the shares of a cell add up to a hair more than it had. */
const SAFELY = 1 - 2 ** -21;

/** All are values for each cell. */
export interface Rule {
  readonly next: Float | undefined;
  readonly change: Float | undefined;
  readonly inflow: Float;
  readonly decay: Float;
  readonly regrowth: Float;
  readonly capacity: Float;
}

export function storable(value: Float): Float {
  const size = value.abs();
  return size.lt(LEAST).select(0, size.lt(OVERFLOW).select(value, OVERFLOW));
}

/** A step of a cell, and the further passes of spreading that follow it. */
export function kernelsOf(field: Field, planes: number, rule: Rule): Pick<FieldDescription, 'rule' | 'repeat'> {
  const { timeStep } = world;
  const before = Object.values(PLANE).map((plane) => field.read(plane, OWN_CELL));
  const own = before[PLANE.value]!;
  const perArea = field.cellsPerMetre.x.mul(field.cellsPerMetre.z);
  const deposited = (purpose: 'added' | 'asked'): Float | undefined => {
    const sum = field.sums.indexOf(purpose);
    return sum < 0
      ? undefined
      : new Value('float', { kind: 'deposited', sum }, [], { varies: VARIES.agent }).mul(perArea);
  };

  let value = (rule.next ?? own).add(rule.inflow);
  if (rule.change) value = value.add(rule.change.mul(timeStep));
  value = value.sub(value.mul(lossOver(rule.decay.mul(timeStep))));
  value = value.add(rule.regrowth.mul(timeStep).min(rule.capacity.sub(value)).max(0));
  let share = float(0);
  const asked = deposited('asked');
  if (asked) {
    const there = float(0).max(value);
    share = asked.le(there).select(1, there.div(asked).mul(SAFELY));
    value = value.sub(asked.min(there));
  }
  const added = deposited('added');
  if (added) value = value.add(added);
  return {
    rule: [storable(value), storable(share), before[PLANE.walls]!].slice(0, planes),
    repeat: before.with(PLANE.value, storable(own.add(rule.inflow))).slice(0, planes),
  };
}

/** 1 − e^−x. The series keeps the digits of a slow decay, which a float near 1 would lose. */
function lossOver(x: Float): Float {
  const series = x.mul(float(1).sub(x.mul(float(1 / 2).sub(x.mul(1 / 6)))));
  return x.abs().lt(0.02).select(series, float(1).sub(x.neg().exp()));
}
