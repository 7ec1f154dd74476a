import type { EdgeCrossings } from '../../../src/geometry/edge-crossings';
import { FreeSpace, type FreeSpaceOptions } from '../../../src/geometry/free-space';
import { seededRandom } from '../../../src/geometry/random';
import { buildRoadmap, MOST_SAMPLES, type Roadmap } from '../../../src/geometry/roadmap';
import { crossingsOf, islandAt } from '../../../src/geometry/roadmap-crossings';
import { searchFor, type RouteSearch } from '../../../src/geometry/route-search';
import type { BuildContext, Triple, Work } from '../../../src/sdk';
import { roomAround } from './planned-room';

/** It has this many times the samples of the first, and at least so many for each solid. */
const FINER = 8;
const SAMPLES_A_SOLID = 12;
/** In radii: the room that it leaves round solids in an open world. */
const ROOM = 6;

/**
 * The second look, where a roadmap has no way: more points, and ways that leave an open or a wrapping world. It is built
 * when it is first needed.
 */
export class FinerRoadmap {
  private roadmap: Roadmap | undefined;
  private crossings: EdgeCrossings | undefined;

  constructor(
    private readonly surroundings: FreeSpaceOptions,
    private readonly edges: BuildContext['edges'],
    private readonly first: { readonly samples: number; readonly neighbours: number; readonly seed: number },
  ) {}

  /** A route over a wrapping edge ends beyond it. The agent then sees none of it, and so plans again. */
  *route(start: Triple, goal: Triple, searches: Map<string, RouteSearch>): Work<readonly Triple[] | undefined> {
    this.roadmap ??= yield* this.build();
    const { roadmap } = this;
    const inside = yield* searchFor(roadmap, goal, searches).routeFrom(start);
    if (inside || this.edges !== 'wrap') return inside;
    yield* this.prepare();
    const crossing = this.crossings!.first(islandAt(roadmap, start), islandAt(roadmap, goal), start, goal);
    const toEdge = crossing && (yield* searchFor(roadmap, crossing.exit, searches).routeFrom(start));
    return toEdge && [...toEdge, crossing.beyond];
  }

  /** Does all the work that its routes share. */
  *prepare(): Work<this> {
    const { isFlat, land } = this.surroundings;
    this.roadmap ??= yield* this.build();
    if (this.edges === 'wrap') this.crossings ??= yield* crossingsOf(this.roadmap, !isFlat && !land);
    return this;
  }

  private build(): Work<Roadmap> {
    const { surroundings, first } = this;
    const { solids, meshes = [], size, radius, land } = surroundings;
    const goesOutside = this.edges === 'open' && !land;
    const all = [...solids, ...meshes.map(({ box }) => box)];
    const room = goesOutside ? roomAround(size, all, Math.max(radius * ROOM, size[0] / 20)) : size;
    const samples = Math.min(Math.max(first.samples * FINER, solids.length * SAMPLES_A_SOLID), MOST_SAMPLES);
    const options = {
      samples,
      gapSamples: samples,
      neighbours: first.neighbours,
      random: seededRandom(first.seed + 1),
    };
    return buildRoadmap(new FreeSpace({ ...surroundings, size: room }), options);
  }
}
