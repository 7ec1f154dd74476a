import { MOVED_SOLIDS } from '../../nodes/shared/crowds/moved-solids';
import { GAME_OBSTACLES } from '../../nodes/world/game-obstacles';
import { fail } from '../document/problems';
import type { Json } from '../document/types';
import { solidsShownBy, type Solid } from '../ir/scene';
import type { Simulation } from '../simulation/simulation';
import { movingAt, obstaclesAt, stillFrom, withObstacles, withOwnSolids, type ObstacleHistory } from './obstacles';
import type { SetValues } from './set-values';

/** As plain data. */
export interface Motions {
  readonly obstacles: ObstacleHistory;
  readonly ownSolids?: ObstacleHistory;
  readonly mayHaveMoved?: boolean;
}

/** Tells the graph where a game's obstacles are, and how fast the game is moving those and the graph's own solids. */
export class MovingSolids {
  /** Whether an input has been set since the last step. */
  mayHaveMoved = false;
  private obstacles: ObstacleHistory = {};
  private ownSolids: ObstacleHistory = {};

  /** What it has to tell waits in `set`. */
  constructor(private readonly set: SetValues) {}

  get motions(): Required<Motions> {
    const { obstacles, ownSolids, mayHaveMoved } = this;
    return { obstacles, ownSolids, mayHaveMoved };
  }

  setObstacles({ graph, time }: Simulation, solids: readonly Solid[]): void {
    if (!graph.literals.has(GAME_OBSTACLES.key))
      fail('format', 'The graph has no Game Obstacles node. Add one, and wire it into Avoid or a crowd rule.');
    this.showObstacles(withObstacles(this.obstacles, solids, time), time);
  }

  goBack({ obstacles, ownSolids = {}, mayHaveMoved = true }: Motions, time: number): void {
    this.showObstacles(obstacles, time);
    this.showMoves(ownSolids, time);
    this.mayHaveMoved = mayHaveMoved;
  }

  beforeStep(simulation: Simulation): void {
    if (!this.mayHaveMoved || !simulation.graph.literals.has(MOVED_SOLIDS.key)) return;
    this.mayHaveMoved = false;
    const history = withOwnSolids(this.ownSolids, simulation.scene().scenery.flatMap(solidsShownBy), simulation.time);
    if (history !== this.ownSolids) this.showMoves(history, simulation.time);
  }

  /** Obstacles that the game no longer moves stop on the same step, however many steps it takes at once. */
  afterStep(began: number, time: number): void {
    const stops = (history: ObstacleHistory): boolean => began < stillFrom(history) && time >= stillFrom(history);
    if (stops(this.obstacles)) this.showObstacles(this.obstacles, time);
    if (stops(this.ownSolids)) this.showMoves(this.ownSolids, time);
  }

  private showObstacles(history: ObstacleHistory, time: number): void {
    this.obstacles = history;
    this.set.setHostValue(GAME_OBSTACLES.key, obstaclesAt(history, time) as unknown as Json);
  }

  private showMoves(history: ObstacleHistory, time: number): void {
    this.ownSolids = history;
    this.set.setHostValue(MOVED_SOLIDS.key, movingAt(history, time) as unknown as Json);
  }
}
