import { player, type BuildContext, type Mover } from '../../../src/sdk';

const MARKER_RADIUS = 3;

/** What an unwired mover means. */
export function thePlayer(context: BuildContext): Mover {
  context.show({ kind: 'player', radius: MARKER_RADIUS });
  return player;
}
