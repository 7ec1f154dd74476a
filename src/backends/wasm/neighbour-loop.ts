import { control, f32x4, frame, i32, i32x4, increase, TYPE, v128, type Code, type Local } from './assembler';
import { shortWay } from './grid';
import { transpose } from './instructions';
import { ZERO, type LaneWriter, type Search } from './lane-writer';
import { FIELD, LANES, recordOf, SCRATCH } from './layout';

const { of } = i32;

/** Lists each lane's neighbours, and then runs the body on the next one of all four lists at once. */
export function emitNeighbourLoop(
  out: LaneWriter,
  population: number,
  radius: Code,
  active: Local,
  emitBody: (mask: Local, search: Search) => void,
): void {
  const { program, searchFunction } = out.context;
  const record = recordOf(population);
  const centre = [0, 1, 2].map((axis) => (axis === 1 && program.flat ? undefined : out.column(undefined, 0, axis)));
  const centres = transpose([centre[0]!, centre[1] ?? ZERO, centre[2]!, ZERO], (value) => out.hold(value).get);
  const radii = out.hold(radius).get;
  const searching = out.hold(i32x4.signBits(v128.and(active.get, f32x4.less(ZERO, radii))), TYPE.i32);
  const listOf = (lane: number): Code => i32.load(out.scratch, SCRATCH.lists + lane * 4);
  const countsAt = out.reserve(16);
  const counts = LANES.map((lane) => {
    const count = out.hold(of(0), TYPE.i32);
    const skip = population === out.pass.population ? i32.add(out.row, of(lane)) : of(-1);
    const ownRadius = v128.shuffle(radii, radii, [lane, lane, lane, lane]);
    const found = control.call(searchFunction, of(record), centres[lane]!, ownRadius, skip, listOf(lane), out.scratch);
    out.emit(control.when(i32.and(searching.get, of(1 << lane)), count.set(found)));
    out.emit(i32.store(out.scratch, count.get, countsAt + lane * 4));
    return count;
  });

  const turn = out.hold(of(0), TYPE.i32);
  const mask = out.target.local(TYPE.v128);
  const half = out.reserve(16);
  out.emit(v128.store(out.scratch, v128.ofFloats(0.5), half));
  const test = [mask.set(i32x4.less(i32x4.splat(turn.get), v128.load(out.scratch, countsAt))), v128.anyTrue(mask.get)];
  out.block(frame.while(test, increase(turn, of(1))), () => {
    const slots = counts.map((count, lane) => {
      const listed = i32.load(i32.add(listOf(lane), i32.shiftLeft(turn.get, of(2))));
      return out.hold(i32.select(listed, of(0), i32.less(turn.get, count.get)), TYPE.i32);
    });
    const offset = centre.map((own, axis) => {
      if (own === undefined) return undefined;
      const difference = out.hold(f32x4.sub(out.column({ population, slots }, 0, axis), own));
      const along = (field: number): Code => v128.loadSplat(of(0), record + field + axis * 4);
      if (program.wraps[axis])
        out.emit(shortWay(difference, along(FIELD.period), along(FIELD.perPeriod), v128.load(out.scratch, half)));
      return difference;
    });
    emitBody(mask, { population, slots, offset });
  });
}
