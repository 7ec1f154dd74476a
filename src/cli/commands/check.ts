import { formatCount } from '../../document/limits';
import { CommandError, printable, tell } from '../errors';
import { openGraph, type Overrides } from '../open-graph';
import type { AddCommand } from '../options';

export default function register(command: AddCommand): void {
  command('check <graphs...>', 'validate and compile graphs').action(check);
}

/** Goes on after a bad file, so that one run reports them all. */
export function check(files: readonly string[], overrides: Overrides): void {
  for (const file of files) {
    try {
      const { document, species, compiled } = openGraph(file, overrides);
      const agents = species.reduce((sum, { count }) => sum + count, 0);
      const facts = [
        `nodes: ${Object.keys(document.nodes).length}`,
        `species: ${species.length}`,
        `agents: ${formatCount(agents)}`,
        `passes: ${compiled.plan.step.passes.length}`,
      ];
      console.log(printable(`${file}: ok (${facts.join(', ')})`));
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      tell(error.message);
      process.exitCode = error.exitCode;
    }
  }
}
