import { float, int, procedure, self, vec3 } from '../../../src/sdk';
import type { Bool, BuildContext, Float, Int, Job, Vec3 } from '../../../src/sdk';
import { numberAt } from '../maths/tables';
import { quotient, remainder } from '../maths/whole-numbers';
import { findEntry } from './census-table';
import { HEADER_ROWS, MOST_FIELDS, routeTableJob, type FlowFields } from './flow-fields';
import { CELLS_AHEAD, ROUTE_ROWS } from './own-routes';

const MOST_LOOKS = 256;

/** An agent's own route, or else the field whose goal is nearest its own, as a kernel reads it. */
export interface FieldReading {
  readonly cellSize: Float;
  /** How far its goal's cell is from the agent's. It is huge where there is none. */
  readonly miss: Float;
  /** How large that may be while the planner is catching up, or 0. */
  readonly lag: Float;
  /** The middle of the cell that it ends in. */
  readonly end: Vec3;
  /** For the agent, from where it stands. */
  readonly from: (point: Vec3) => { readonly aim: Vec3; readonly hasWay: Bool };
  /** Whether a point's cell is open, and has a way to the goal. */
  readonly isOpen: (point: Vec3) => Bool;
}

export function readField(job: Job<FlowFields>, goal: Vec3, context: BuildContext): FieldReading {
  const corner = job.row(0);
  const shape = job.row(1);
  const origin = corner.xyz.flat();
  const count = corner.y.toInt();
  const cellSize = corner.w;
  const across = shape.x;
  const placeOf = (point: Vec3): Vec3 => point.sub(origin).div(cellSize).floor().clamp(0, shape.xyz.sub(1)).flat();
  const middleAt = ({ x, z }: Vec3): Vec3 => origin.add(vec3(x.add(0.5), 0, z.add(0.5)).mul(cellSize));
  const placeIn = (width: Float, cell: Float): Vec3 => vec3(remainder(cell, width), 0, quotient(cell, width));
  const middleOfCell = (cell: Float): Vec3 => middleAt(placeIn(across, cell));
  // To the cell's side, since rounding may put a goal on the line between two cells in the other one here.
  const wanted = goal.clamp(origin, origin.add(shape.xyz.mul(cellSize))).flat();
  const missOf = (middle: Vec3): Float => middle.sub(wanted).abs().sub(cellSize.mul(0.5)).max(0).flat().length();
  const { field, miss } = procedure((block) => {
    const best = block.variable(int(0));
    const least = block.variable(float(3e38));
    block.repeat(count, MOST_FIELDS, (each, index) => {
      const distance = missOf(job.row(index.add(HEADER_ROWS)).xyz);
      each.set(best, distance.lt(each.get(least)).select(index, each.get(best)));
      each.set(least, distance.min(each.get(least)));
    });
    return { field: block.get(best), miss: block.get(least) };
  });

  const routes = context.job(routeTableJob, { fields: job });
  const { row, isFound } = findEntry(job, self.id, ROUTE_ROWS, context, routes);
  const { y: routeGoal, z: routeEnd, w: island } = routes.row(row);
  const routeMiss = missOf(middleOfCell(routeGoal));
  const hasRoute = isFound.and(routeMiss.le(miss));
  const ahead = (index: Int): Vec3 =>
    middleAt(placeIn(across.add(2), numberAt(routes, row.add(1).mul(4).add(index))).sub(1));
  const firstRow = hasRoute.select(count, field).mul(shape.y.toInt()).add(count).add(HEADER_ROWS);
  const heldAt = (point: Vec3): Float => {
    const place = placeOf(point);
    return numberAt(job, firstRow.mul(4).add(place.z.mul(across).add(place.x).toInt()));
  };
  return {
    cellSize,
    miss: hasRoute.select(routeMiss, miss),
    lag: shape.w,
    end: middleOfCell(hasRoute.select(routeEnd, job.row(field.add(HEADER_ROWS)).y)),
    from(point) {
      const held = heldAt(point);
      return {
        aim: hasRoute.select(endOfNearestStretch(ahead, point, cellSize, hasRoute), middleOfCell(held.floor())),
        hasWay: hasRoute.select(island, held).ge(0),
      };
    },
    isOpen(point) {
      const held = heldAt(point);
      return hasRoute.select(held.eq(island), held.ge(0).and(held.fract().eq(0)));
    },
  };
}

/** A later stretch wins once it is all but as near, so that an agent goes on as it comes to a turn. */
function endOfNearestStretch(ahead: (index: Int) => Vec3, point: Vec3, cellSize: Float, matters: Bool): Vec3 {
  return procedure((block) => {
    const aim = block.variable(point);
    const least = block.variable(float(3e38));
    block.repeat(matters.select(CELLS_AHEAD - 1, 0).toInt(), CELLS_AHEAD - 1, (each, index) => {
      const from = ahead(index);
      const to = ahead(index.add(1));
      const stretch = to.sub(from);
      const along = point.sub(from).dot(stretch).div(stretch.dot(stretch)).saturate();
      const distance = from.mix(to, along).sub(point).length();
      each.set(aim, distance.le(each.get(least).add(cellSize.mul(0.5))).select(to, each.get(aim)));
      each.set(least, distance.min(each.get(least)));
    });
    return { aim: block.get(aim) };
  }).aim;
}

/** Whether a straight line keeps to open cells. Unless it `matters`, it is false. */
export function isOpenBetween(field: FieldReading, from: Vec3, to: Vec3, matters: Bool): Bool {
  const looks = to.sub(from).length().div(field.cellSize).mul(2).floor().add(1).min(MOST_LOOKS);
  return procedure((block) => {
    const isOpen = block.variable(matters);
    block.repeat(matters.select(looks, 0).toInt(), MOST_LOOKS, (look, turn) => {
      look.set(isOpen, field.isOpen(from.mix(to, turn.toFloat().add(1).div(looks))));
      look.breakIf(look.get(isOpen).not());
    });
    return { isOpen: block.get(isOpen) };
  }).isOpen;
}
