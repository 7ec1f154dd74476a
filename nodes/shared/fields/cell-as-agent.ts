// A field's rule is wired from the nodes that agents use. Each cell stands in for the agent, at rest on the ground.
import { bool, float, saltOf, sampleGround, samplePosition, self, STATUS, Value, VARIES, vec3 } from '../../../src/sdk';
import type { BuildContext, Float, StandIn } from '../../../src/sdk';
import { OWN_CELL, type FieldGrid } from './grid';

export function cellAsAgent(grid: FieldGrid, { key, ground }: BuildContext): StandIn {
  const middle = grid.middleOf(OWN_CELL);
  const standIns = new Map<Value, Value>([
    [grid.here.column, OWN_CELL.column],
    [grid.here.row, OWN_CELL.row],
    [samplePosition, middle],
    [self.position, ground ? vec3(middle.x, sampleGround(ground.field, middle).height, middle.z) : middle],
    [self.id, grid.indexOf(OWN_CELL)],
    [self.status, float(STATUS.normal)],
    [self.salt, saltOf(key)],
    [self.freedom, vec3(1, 0, 1)],
    [self.isFlier, bool(false)],
    [self.isSwimmer, bool(false)],
  ]);
  return (value) => standIns.get(value);
}

/** What is wired to an input, as a value for each cell. It fails if that needs what only an agent has. */
export function forCells(value: Float, input: string, standIn: StandIn, context: BuildContext): Float {
  const parts = new Set<Value>([value]);
  for (const part of parts) {
    if (standIn(part)) continue;
    const lack = lackOf(part);
    if (lack) context.fail(`This is worked out for each cell of the field, and a cell has ${lack}.`, input);
    if (input === 'start' && part.source.kind === 'total')
      context.fail('A field starts before any agent has been counted. Wire this into its next or its change.', input);
    for (const arg of part.args) parts.add(arg);
  }
  if (value.rate !== 'sample') return value;
  return new Value('float', { kind: 'operation', operation: 'copy' }, [value], { varies: VARIES.agent });
}

function lackOf({ source, set }: Value): string | undefined {
  if (set || source.kind === 'reduction' || (source.kind === 'procedure' && source.procedure.sets.length > 0))
    return 'no agents for neighbours. Let them mark a field with Add to Field, and read that';
  if (source.kind === 'memory') return 'no memory but its value. Keep the rest in a second Field';
  if (source.kind === 'state' || source.kind === 'trait')
    return 'no velocity, size or the like. Of Self, use only position and id';
  return undefined;
}
