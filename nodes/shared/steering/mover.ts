import { int, player, procedure, self } from '../../../src/sdk';
import type { BuildContext, Float, JobDefinition, Mover, Triple, Vec3 } from '../../../src/sdk';
import { OTHER_PLAYERS } from './other-players';

const MARKER_RADIUS = 3;
const MOST_PLAYERS = 2 ** 20;

const playersJob: JobDefinition<{ players: readonly (readonly [Triple, Triple])[] }> = {
  name: 'other players',
  run: ({ players }) => ({
    table: Float32Array.from(players.flatMap(([position, velocity]) => [...position, 0, ...velocity, 0])),
  }),
};

/** Of those that are as near, the first. A node that calls this lists `OTHER_PLAYERS` among its host values. */
export function nearestPlayer(context: BuildContext): Mover {
  const others = context.job(playersJob, { players: OTHER_PLAYERS });
  const squareTo = (point: Vec3): Float => {
    const offset = point.sub(self.position).mul(self.freedom);
    return offset.dot(offset);
  };
  const { row } = procedure((block) => {
    const nearest = block.variable(int(-1));
    const least = block.variable(squareTo(player.position));
    block.repeat(others.rowCount.shiftRight(1), MOST_PLAYERS, (each, index) => {
      const square = squareTo(others.row(index.mul(2)).xyz);
      each.set(nearest, square.lt(each.get(least)).select(index.mul(2), each.get(nearest)));
      each.set(least, square.min(each.get(least)));
    });
    return { row: block.get(nearest) };
  });
  const isFirst = row.lt(0);
  return {
    position: isFirst.select(player.position, others.row(row).xyz),
    velocity: isFirst.select(player.velocity, others.row(row.add(1)).xyz),
    present: player.present,
  };
}

/** What an unwired mover means. */
export function thePlayer(context: BuildContext): Mover {
  context.show({ kind: 'player', radius: MARKER_RADIUS });
  return nearestPlayer(context);
}
