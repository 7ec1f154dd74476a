import { DERIVED } from './derived';
import type { Register, StatementOf } from './kernel';
import type { Derived, Operation, ValueType } from './operations';
import { Value } from './value';
import { postOrder } from './walk';

/** A derived operation as straight-line code. Its parameters are its first registers. */
export interface Routine {
  readonly parameterCount: number;
  readonly types: readonly ValueType[];
  readonly statements: readonly StatementOf<'constant' | 'operation'>[];
  readonly result: Register;
}

const routines = new Map<Derived, Routine>();

export function isDerived(operation: Operation): operation is Derived {
  return operation in DERIVED;
}

export function routineOf(operation: Derived): Routine {
  let routine = routines.get(operation);
  if (!routine) routines.set(operation, (routine = record(operation)));
  return routine;
}

function record(operation: Derived): Routine {
  const definition = DERIVED[operation];
  const parameters = definition.parameters.map((type) => new Value(type, { kind: 'local' }));
  const result = definition.build(...(parameters as never[]));
  const types = [...definition.parameters];
  const registers = new Map<Value, Register>(parameters.map((parameter, index) => [parameter, index]));
  const statements: StatementOf<'constant' | 'operation'>[] = [];
  postOrder<Value>(
    [result],
    (value) => value.args,
    (value) => {
      const { source } = value;
      if (source.kind !== 'constant' && source.kind !== 'operation') return;
      const target = types.push(value.type) - 1;
      registers.set(value, target);
      const args = value.args.map((arg) => registers.get(arg)!);
      statements.push(source.kind === 'constant' ? { ...source, target } : { ...source, target, args });
    },
  );
  return { parameterCount: parameters.length, types, statements, result: registers.get(result)! };
}
