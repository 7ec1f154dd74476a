import type { Register, StatementOf } from '../../ir/kernel';

/** Finds the operations that leave an operand's bits as they are, from which results cannot be negative. */
export class Identities {
  /** The registers that are never below zero, and never −0. */
  private readonly isPositive: Uint8Array;

  /** `constants` has NaN for a register that is not one. It gains the products of zeros. */
  constructor(private readonly constants: Float64Array) {
    this.isPositive = new Uint8Array(constants.length);
  }

  /** The operand that an operation's result always equals, if there is one. Call it for each operation in order. */
  operandKept({ target, operation, args }: StatementOf<'operation'>): Register | undefined {
    const { constants, isPositive } = this;
    const a = args[0]!;
    const b = args[1] ?? a;
    const isZero = (register: Register): boolean => Object.is(constants[register], 0);
    const holds = (register: Register): boolean =>
      isPositive[register] === 1 || constants[register]! > 0 || isZero(register);
    switch (operation) {
      case 'multiply':
        isPositive[target] = +(a === b || (holds(a) && holds(b)));
        if (isZero(a) && isZero(b)) constants[target] = 0;
        return constants[b] === 1 ? a : undefined;
      case 'add':
      case 'max':
        isPositive[target] = +(holds(a) && holds(b));
        return holds(a) && isZero(b) ? a : undefined;
      case 'rawSqrt':
        isPositive[target] = +holds(a);
        return undefined;
      case 'abs':
        isPositive[target] = 1;
        return holds(a) ? a : undefined;
      default:
        return undefined;
    }
  }
}
