import type { Triple } from '../../document/types';
import { blend, cross, directionBetween, distanceBetween, dot, minus, movedAlong, plus } from '../../geometry/vectors';
import { surfaceAt, type Scenery, type Solid } from '../../ir/scene';
import { extentOf } from '../camera';
import { MEASURE_COLOUR, SPAWN_COLOUR, TARGET_COLOUR, type ViewportColours } from '../palette';
import { isSelected } from '../scene';
import { skyIn } from '../sky';
import type { StillScene, View } from '../types';
import { Mesh, rimsOf, ring, type FaceStyle, type Paint } from './mesh';

export const LINE_LAYOUT = { position: 3, other: 3, side: 1, paint: 4 } as const;
const MOST_DRAPED_POINTS = 4000;
const ORIGIN: Triple = [0, 0, 0];
/** Which end of a segment, and which side of it. Seen from its far end, its sides are swapped. */
const CORNERS = [[0, 1], [0, -1], [1, 1], [1, 1], [1, -1], [0, 1]] as const; // prettier-ignore

/** The lines and see-through surfaces that explain a scene: its bounds, paths, targets and spawn regions. */
export class Marks {
  readonly lines: number[] = [];
  readonly surfaces = new Mesh();
  private readonly extent: number;

  constructor(
    private readonly scene: StillScene,
    private readonly palette: ViewportColours,
    selection: View['selection'],
  ) {
    const { world, ground, scenery } = scene;
    const [width, tall, depth] = world.size;
    this.extent = extentOf(world);
    const hasSky = skyIn(scenery) !== undefined;
    if (!ground && !hasSky && world.edges !== 'open') {
      const height = world.dimensions === 2 || scene.isGrounded ? 0 : tall / 2;
      this.cage([0, height, 0], [width / 2, height, depth / 2], [...palette.line, height > 0 ? 0.3 : 0.2], 1);
    }
    for (const item of scenery) {
      const isChosen = isSelected(item, selection);
      const isGrounded = scene.isGrounded || item.isOnFoot === true;
      if (item.kind === 'path' && hasSky && !isChosen && !isGrounded) this.thread(item);
      else if (item.kind === 'path') this.path(item, isChosen, isGrounded);
      else if (item.kind === 'outline') this.outline(item, isChosen);
      else if (item.kind === 'spawn' && isChosen) this.region(item.region, isGrounded);
      else if (item.kind === 'target' && (isChosen || !ground)) this.plumbLine(item.position);
    }
  }

  private line(points: readonly Triple[], paint: Paint, width: number): void {
    for (let end = 1; end < points.length; end++) {
      const from = points[end - 1]!;
      const to = points[end]!;
      for (const [isFar, side] of CORNERS)
        this.lines.push(...(isFar ? to : from), ...(isFar ? from : to), (side * width) / 2, ...paint);
    }
  }

  private cage(centre: Triple, half: Triple, paint: Paint, width: number): Triple[][] {
    const rims = rimsOf(minus(centre, half), plus(centre, half));
    for (const rim of rims) this.line(rim, paint, width);
    for (const corner of [0, 1, 2, 3]) this.line([rims[0]![corner]!, rims[1]![corner]!], paint, width);
    return rims;
  }

  private onGround([x, , z]: Triple): Triple {
    return [x, surfaceAt(this.scene.ground, x, z) + this.extent * (this.scene.ground ? 0.0015 : 0.0002), z];
  }

  private plumbLine(position: Triple): void {
    const radius = this.extent * 0.016;
    const foot = ring(32, (cos, sin) => this.onGround([position[0] + cos * radius, 0, position[2] + sin * radius]));
    this.line([position, this.onGround(position)], [...TARGET_COLOUR, 0.45], 1);
    this.line(foot, [...TARGET_COLOUR, 0.8], 1.5);
  }

  private outline(
    { outline: points, isOpen, measures }: Extract<Scenery, { kind: 'outline' }>,
    isChosen: boolean,
  ): void {
    const loop = this.draped((isOpen ? points : [...points, points[0]!]).map(([x, z]) => [[x, 0, z]])).flat();
    const paint: Paint = measures ? [...MEASURE_COLOUR, 0.9] : [...SPAWN_COLOUR, 0.5];
    this.line(loop, isChosen ? [...this.palette.accent, 0.9] : paint, isChosen ? 2.5 : 1);
  }

  private region({ shape, centre, half }: Solid, isGrounded: boolean): void {
    const [x, y, z] = isGrounded ? this.onGround(centre) : centre;
    const size: Triple = [half[0], isGrounded ? 0 : half[1], half[2]];
    const edge: Paint = [...SPAWN_COLOUR, 0.9];
    const fill: FaceStyle = { paint: [...SPAWN_COLOUR, 0.08] };
    if (shape === 'box') {
      const rims = this.cage([x, y, z], size, edge, 1.5);
      this.surfaces.sheet(rims, fill).face(rims[0]!, fill).face(rims[1]!, fill);
      return;
    }
    this.surfaces.ball([x, y, z], size, 32, fill);
    const level = ring(64, (cos, sin) => [x + cos * size[0], y, z + sin * size[2]]);
    this.line(level, edge, 1.5);
    const alongX = ring(64, (cos, sin) => [x + cos * size[0], y + sin * size[1], z]);
    const alongZ = ring(64, (cos, sin) => [x, y + sin * size[1], z + cos * size[2]]);
    for (const upright of isGrounded ? [] : [alongX, alongZ]) this.line(upright, edge, 1);
  }

  /** A tube would spoil a scene that has a sky, so until a path is selected only its middle shows. */
  private thread({ points, closed }: Extract<Scenery, { kind: 'path' }>): void {
    this.line(closed ? [...points, ...points.slice(0, 1)] : points, [...this.palette.line, 0.12], 1);
  }

  /** Its corridor is a strip on the ground for walkers, and a tube for fliers. */
  private path(
    { points, closed, width }: Extract<Scenery, { kind: 'path' }>,
    isChosen: boolean,
    isGrounded: boolean,
  ): void {
    const { accent } = this.palette;
    const corners = points.map(([x, y, z]): Triple => [x, isGrounded ? 0 : y, z]);
    const sections = corners.map((corner, index) => {
      const neighbour = (step: number): Triple =>
        (closed ? corners.at((index + step) % corners.length) : corners[index + step]) ?? corner;
      return crossSection(neighbour(-1), corner, neighbour(1), width / 2, isGrounded);
    });
    const laid = <T>(rows: T[]): T[] => (closed ? [...rows, ...rows.slice(0, 1)] : rows);
    const [spine, corridor] = [laid(corners.map((corner) => [corner])), laid(sections)].map((rows) =>
      isGrounded ? this.draped(rows) : rows,
    ) as [Triple[][], Triple[][]];
    this.surfaces.sheet(corridor, { paint: [...accent, (isGrounded ? 0.16 : 0.07) * (isChosen ? 1.6 : 1)] });
    this.line(spine.flat(), [...accent, 0.9], isChosen ? 2.5 : 1.5);
    const edges = isGrounded ? [0, -1].map((side) => corridor.map((row) => row.at(side)!)) : sections;
    for (const edge of edges) this.line(edge, [...accent, 0.4], 1);
  }

  private draped(rows: Triple[][]): Triple[][] {
    const mostCuts = this.scene.ground ? Math.ceil(MOST_DRAPED_POINTS / rows.length) : 1;
    return rows.flatMap((row, index) => {
      const next = rows[index + 1] ?? row;
      const cuts = Math.min(Math.floor((distanceBetween(row[0]!, next[0]!) / this.extent) * 150) + 1, mostCuts);
      return Array.from({ length: cuts }, (_, cut) =>
        row.map((point, at) => this.onGround(blend(point, next[at]!, cut / cuts))),
      );
    });
  }
}

/** Points round a corridor at one corner, mitred so that it keeps its width along both sides. */
function crossSection(before: Triple, corner: Triple, after: Triple, radius: number, isFlat: boolean): Triple[] {
  const arriving = directionBetween(before, corner);
  const leaving = directionBetween(corner, after);
  const ahead = directionBetween(ORIGIN, plus(arriving, leaving));
  const mitre = 1 / Math.max(dot(ahead, arriving), dot(ahead, leaving), 0.5);
  const right = directionBetween(ORIGIN, [-ahead[2] || 1e-9, 0, ahead[0]]);
  const up = directionBetween(ORIGIN, cross(right, ahead));
  const at = (across: number, above: number): Triple =>
    movedAlong(movedAlong(corner, right, across * radius * mitre), up, above * radius);
  return isFlat ? [-1, -0.5, 0, 0.5, 1].map((across) => at(across, 0)) : ring(24, at);
}
