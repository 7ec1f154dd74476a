import { control, f32x4, frame, i32, i32x4, increase, TYPE, v128, type Code, type Local } from './assembler';
import { shortWay, words } from './grid';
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

  // A list that ends early goes on with slot 0, so that the loop can read every lane with no test.
  const greater = (a: Code, b: Code): Code => i32.select(a, b, i32.greater(a, b));
  const longest = counts.reduce((most, count) => out.hold(greater(most.get, count.get), TYPE.i32));
  const end = out.hold(words(longest.get), TYPE.i32);
  const turn = out.target.local(TYPE.i32);
  for (const [lane, count] of counts.entries()) {
    const pad = [0, 16, 32, 48].map((byte) => v128.store(i32.add(listOf(lane), turn.get), ZERO, byte));
    out.emit(turn.set(words(count.get)), control.doWhile([pad, increase(turn, of(64))], i32.less(turn.get, end.get)));
  }

  const left = out.hold(v128.load(out.scratch, countsAt));
  const half = out.reserve(16);
  out.emit(v128.store(out.scratch, v128.ofFloats(0.5), half), turn.set(of(0)));
  const next = [increase(turn, of(4)), left.set(i32x4.add(left.get, v128.ofInts(-1)))];
  out.block(frame.while(i32.less(turn.get, end.get), next), () => {
    const mask = out.hold(i32x4.less(ZERO, left.get));
    const slots = LANES.map((lane) => out.hold(i32.load(i32.add(listOf(lane), turn.get)), TYPE.i32));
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
