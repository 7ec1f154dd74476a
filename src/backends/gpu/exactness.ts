import { allStatements, type Kernel, type Register, type StatementOf } from '../../ir/kernel';
import type { Operation } from '../../ir/operations';

/** A GPU's last digit of these differs from the CPU's in any case. */
const ROUGH: ReadonlySet<Operation> = new Set([
  'sqrt',
  'length',
  'unit',
  'limit',
  'sin',
  'cos',
  'atan2',
  'acos',
  'exp',
  'log',
  'noise',
]);
/** How many operations may lie between a result and its rounding down, as in `floor(vec3(a / b + 0.5, …))`. */
const MOST_BETWEEN = 4;

/**
 * The divisions and roots whose last digit may decide a cell, a remainder or a comparison, and so must be the CPU's:
 * those that are soon rounded down, and every division of numbers that are themselves exact.
 */
export function exactResultsIn({ setup, body }: Kernel): Set<Register> {
  const exact = new Set<Register>();
  const rough = new Set<Register>();
  const operations = new Map<Register, StatementOf<'operation'>>();

  const isRoundedDown = (register: Register, between: number): void => {
    const made = operations.get(register);
    if (made?.operation === 'divide' || made?.operation === 'sqrt') exact.add(register);
    if (!made || between === MOST_BETWEEN || ROUGH.has(made.operation)) return;
    for (const arg of inputsOf(made)) isRoundedDown(arg, between + 1);
  };

  for (const statement of allStatements([...setup, ...body])) {
    if (statement.kind === 'distanceSquared') rough.add(statement.target);
    else if (statement.kind === 'operation') {
      const { target, operation, args } = statement;
      operations.set(target, statement);
      if (ROUGH.has(operation) || inputsOf(statement).some((arg) => rough.has(arg))) rough.add(target);
      else if (operation === 'divide') exact.add(target);
      if (operation !== 'floor' && operation !== 'toInt') continue;
      isRoundedDown(args[0]!, 0);
      rough.delete(target);
    } else if (statement.kind === 'set' || statement.kind === 'accumulate') {
      if (rough.has(statement.value)) rough.add(statement.variable);
    } else if (statement.kind === 'variable' && rough.has(statement.value)) rough.add(statement.target);
  }
  return exact;
}

/** The operands whose digits reach the result. */
function inputsOf({ operation, args }: StatementOf<'operation'>): readonly Register[] {
  return operation === 'select' ? args.slice(1) : args;
}
