// Each operator and function of a formula is a node, so its maths is that node's.
import type { PrimitiveDefinition } from '../../../src/sdk';
import level from '../../agents/level-for-walkers';
import and from '../../logic/and';
import equal from '../../logic/equal';
import greaterThan from '../../logic/greater-than';
import lessThan from '../../logic/less-than';
import not from '../../logic/not';
import or from '../../logic/or';
import select from '../../logic/select';
import absolute from '../../maths/absolute';
import add from '../../maths/add';
import alongHeading from '../../maths/along-heading';
import angle from '../../maths/angle';
import arctangent from '../../maths/arctangent';
import clamp from '../../maths/clamp';
import combine from '../../maths/combine';
import cross from '../../maths/cross';
import distance from '../../maths/distance';
import divide from '../../maths/divide';
import dot from '../../maths/dot';
import exponential from '../../maths/exponential';
import floor from '../../maths/floor';
import length from '../../maths/length';
import limit from '../../maths/limit';
import logarithm from '../../maths/logarithm';
import maximum from '../../maths/maximum';
import minimum from '../../maths/minimum';
import mix from '../../maths/mix';
import modulo from '../../maths/modulo';
import multiply from '../../maths/multiply';
import negate from '../../maths/negate';
import power from '../../maths/power';
import project from '../../maths/project';
import ramp from '../../maths/ramp';
import rotate from '../../maths/rotate';
import sine from '../../maths/sine';
import smoothStep from '../../maths/smooth-step';
import split from '../../maths/split';
import squareRoot from '../../maths/square-root';
import subtract from '../../maths/subtract';
import unit from '../../maths/unit';
import largest from '../../perception/largest';
import mean from '../../perception/mean';
import smallest from '../../perception/smallest';
import sum from '../../perception/sum';

/** How tightly each kind of operator binds, from the loosest. */
export const BINDS = {
  choice: 0,
  or: 1,
  and: 2,
  not: 3,
  comparison: 4,
  sum: 5,
  product: 6,
  sign: 7,
  power: 8,
  part: 9,
  call: 10,
} as const;

export interface Operator {
  /** As it is written. */
  readonly name: string;
  readonly binds: number;
  readonly node: PrimitiveDefinition;
  readonly output: string;
  /** The node's inputs that the operands go to, in order. */
  readonly operands: readonly string[];
  /** How many of them must be given. */
  readonly fewest: number;
  /** The values of the node's other inputs. */
  readonly fixed?: Readonly<Record<string, number>>;
  /** Whether a Not follows the node. */
  readonly isDenied?: boolean;
  /** Whether it turns a value per neighbour into one per agent. */
  readonly reduces?: boolean;
}

function operator(name: string, binds: number, node: PrimitiveDefinition, rest: Partial<Operator> = {}): Operator {
  const operands = Object.keys(node.inputs).filter((input) => rest.fixed?.[input] === undefined);
  return { name, binds, node, output: Object.keys(node.outputs)[0]!, operands, fewest: operands.length, ...rest };
}

const call = (name: string, node: PrimitiveDefinition, rest?: Partial<Operator>): Operator =>
  operator(name, BINDS.call, node, rest);
const byName = (operators: readonly Operator[]): ReadonlyMap<string, Operator> =>
  new Map(operators.map((each) => [each.name, each]));

export const CHOICE = operator('?', BINDS.choice, select);
export const NOT = operator('not', BINDS.not, not);
export const NEGATIVE = operator('-', BINDS.sign, negate);
export const PARTS = byName(['x', 'y', 'z'].map((output) => operator(output, BINDS.part, split, { output })));

export const INFIXES = byName([
  operator('or', BINDS.or, or),
  operator('and', BINDS.and, and),
  operator('<', BINDS.comparison, lessThan),
  operator('>', BINDS.comparison, greaterThan),
  operator('<=', BINDS.comparison, greaterThan, { isDenied: true }),
  operator('>=', BINDS.comparison, lessThan, { isDenied: true }),
  operator('==', BINDS.comparison, equal, { fixed: { tolerance: 0 } }),
  operator('!=', BINDS.comparison, equal, { fixed: { tolerance: 0 }, isDenied: true }),
  operator('+', BINDS.sum, add),
  operator('-', BINDS.sum, subtract),
  operator('*', BINDS.product, multiply),
  operator('/', BINDS.product, divide),
  operator('^', BINDS.power, power),
]);

export const FUNCTIONS = byName([
  ...Object.entries({ vec: combine, length, unit, dot, cross, min: minimum, max: maximum, clamp, mix }).map(
    ([name, node]) => call(name, node),
  ),
  call('abs', absolute),
  call('floor', floor),
  call('mod', modulo),
  call('sqrt', squareRoot),
  call('exp', exponential),
  call('log', logarithm),
  call('sin', sine),
  call('cos', sine, { output: 'cosine' }),
  call('atan2', arctangent),
  ...[sum, mean, largest, smallest].map((node) => call(node.type, node, { fewest: 1, reduces: true })),
  ...[distance, limit, ramp, rotate, angle, equal].map((node) => call(node.type, node)),
  call('smoothstep', smoothStep),
  call('turn', angle, { output: 'turn' }),
  ...Object.keys(project.outputs).map((output) => call(output, project, { output })),
  call('alongHeading', alongHeading, { fewest: 1 }),
  call('level', level),
]);

/** Such as `mean(value, [where])`. */
export function signatureOf({ name, operands, fewest }: Operator): string {
  return `${name}(${operands.map((operand, index) => (index < fewest ? operand : `[${operand}]`)).join(', ')})`;
}
