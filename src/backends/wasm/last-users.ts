import { filledList } from '../../ir/filled-list';
import { hasBody, operandsOf, type Kernel, type Register, type Statement } from '../../ir/kernel';

export interface LastUsers {
  /**
   * For each register, the last statement to need it in the block that makes it: a whole branch or loop, if it is read
   * inside one. What is written out has none, since rows are stored at the end.
   */
  readonly of: readonly (Statement | undefined)[];
  /** For each branch or loop, the registers of its own block that are read inside it. */
  readonly readInside: ReadonlyMap<Statement, readonly Register[]>;
}

export function lastUsersIn({ types, body }: Kernel): LastUsers {
  const users = filledList<Statement | undefined>(types.length, undefined);
  const readInside = new Map<Statement, Register[]>();
  const depths = new Int32Array(types.length);
  const written: Register[] = [];
  const running: Statement[] = [];
  const visit = (statements: readonly Statement[], depth: number): void => {
    for (let index = 0; index < statements.length; index++) {
      const statement = (running[depth] = statements[index]!);
      const operands = operandsOf(statement);
      for (let at = 0; at < operands.length; at++) {
        const register = operands[at]!;
        const user = running[depths[register]!]!;
        if (user !== statement && users[register] !== user) readInside.get(user)!.push(register);
        users[register] = user;
      }
      if (statement.kind === 'operation' || 'target' in statement) depths[statement.target] = depth;
      if (statement.kind === 'write') written.push(statement.value);
      if (!hasBody(statement)) continue;
      readInside.set(statement, []);
      visit(statement.body, depth + 1);
    }
  };
  visit(body, 0);
  for (const register of written) users[register] = undefined;
  return { of: users, readInside };
}
