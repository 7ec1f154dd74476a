import type { Pair, Triple } from '../../document/types';
import { lengthOf, minus } from '../../geometry/vectors';
import { STATE } from '../../ir/columns';
import type { Simulation } from '../../simulation/simulation';
import type { Frame } from '../../viewport/types';
import type { PickedAgent } from '../../worker/protocol';

interface Candidate extends PickedAgent {
  readonly position: Triple;
  /** In pixels from the body's edge, so that a near agent wins over the distant ones that it hides. */
  readonly gap: number;
}

const CANDIDATES = 120;
/** An agent has company where this many others are near. */
const COMPANY = 4;

/** The agent that a frame shows nearest to a pixel, within `reach` pixels of its body. */
export async function agentAt(
  simulation: Simulation,
  frame: Frame,
  pixel: Pair,
  reach: number,
): Promise<PickedAgent | undefined> {
  const [nearest] = await nearestTo(simulation, frame, pixel, 1);
  return nearest && nearest.gap < reach ? { species: nearest.species, id: nearest.id } : undefined;
}

/** An agent near the middle of a frame that has company, since a loner's rules have nothing to show. */
export async function agentInCompany(simulation: Simulation, frame: Frame): Promise<PickedAgent | undefined> {
  const all = await nearestTo(simulation, frame, [frame.lens.width / 2, frame.lens.height / 2], CANDIDATES);
  const spreads = all.map(({ position }) => {
    const distances = all.map((other) => lengthOf(minus(other.position, position))).toSorted((a, b) => a - b);
    return distances[Math.min(COMPANY, all.length - 1)]!;
  });
  const close = spreads.toSorted((a, b) => a - b)[Math.floor(all.length / 4)]!;
  const found = all.find((_, index) => spreads[index]! <= close);
  return found && { species: found.species, id: found.id };
}

async function nearestTo(
  simulation: Simulation,
  { lens, lag }: Frame,
  [pixelX, pixelY]: Pair,
  count: number,
): Promise<Candidate[]> {
  const { species } = simulation;
  // It fails only when the context is lost, and the session with it.
  const tables = await simulation.readLater((all) => all.map((table) => table.copy())).catch(() => undefined);
  if (!tables) return [];
  const matrix = lens.viewProjection;
  const nearest: Candidate[] = [];
  for (const [index, { name, look }] of species.entries()) {
    // Nothing steers a ghost, so there is nothing to ask it.
    if (look.ghostsOf) continue;
    const table = tables[index]!;
    const drawnAt = (row: number, axis: number): number =>
      table.get(row, STATE.position, axis) - table.get(row, STATE.velocity, axis) * lag;
    for (let row = 0; row < table.count; row++) {
      const x = drawnAt(row, 0);
      const y = drawnAt(row, 1) + (look.grounded ? look.size / 2 : 0);
      const z = drawnAt(row, 2);
      const depth = lens.depthOf(x, y, z);
      if (depth <= 0 || !table.isAlive(row)) continue;
      const across = (matrix[0]! * x + matrix[4]! * y + matrix[8]! * z + matrix[12]!) / depth;
      const above = (matrix[1]! * x + matrix[5]! * y + matrix[9]! * z + matrix[13]!) / depth;
      const away = Math.hypot(((across + 1) / 2) * lens.width - pixelX, ((1 - above) / 2) * lens.height - pixelY);
      const gap = away - ((look.size / 2) * lens.scale) / depth;
      if (!(gap < (nearest[count - 1]?.gap ?? Infinity))) continue;
      const place = nearest.findLastIndex((other) => other.gap <= gap) + 1;
      nearest.splice(place, 0, { species: name, id: table.id(row), position: [x, y, z], gap });
      if (nearest.length > count) nearest.pop();
    }
  }
  return nearest;
}
