import { operandsOf, type Kernel, type Register, type Statement } from '../../ir/kernel';

/**
 * For each register of a kernel's body, the last statement to need it in the block that makes it: a whole branch or loop,
 * if it is used inside one. What is written out has none, since rows are stored at the end.
 */
export function lastUsersIn({ types, body }: Kernel): (Statement | undefined)[] {
  const users = new Array<Statement | undefined>(types.length).fill(undefined);
  const depths = new Int32Array(types.length);
  const written: Register[] = [];
  const running: Statement[] = [];
  const visit = (statements: readonly Statement[], depth: number): void => {
    for (const statement of statements) {
      running[depth] = statement;
      const operands = operandsOf(statement);
      for (let at = 0; at < operands.length; at++) users[operands[at]!] = running[depths[operands[at]!]!];
      if ('target' in statement) depths[statement.target] = depth;
      if (statement.kind === 'write') written.push(statement.value);
      else if (statement.kind !== 'operation' && 'body' in statement) visit(statement.body, depth + 1);
    }
  };
  visit(body, 0);
  for (const register of written) users[register] = undefined;
  return users;
}
