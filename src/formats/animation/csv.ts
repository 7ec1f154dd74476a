import { csvCell } from '../csv';
import { formatSeconds } from '../numbers';
import { headerWith, valueCells } from '../write-agents';
import { PRESENCE, ROW, ROW_FLOATS, rowsOf, type Shot, type Sink } from './shot';
import { TextStream } from './text-stream';

const HEADER = 'frame,time,species,id,x,y,z,vx,vy,vz,qx,qy,qz,qw,phase,tint,size\n';

/** A row for each living agent in each frame. */
export async function writeCsv(
  { frames, species, firstFrame, fps, columns = [] }: Shot,
  { write }: Sink,
): Promise<void> {
  const out = new TextStream(write).text(headerWith(HEADER, columns));
  let number = firstFrame;
  for await (const frame of frames) {
    for (const cast of species) {
      const lead = `${number},${formatSeconds(number / fps)},${csvCell(cast.name)},`;
      const rows = rowsOf(frame, cast);
      const lists = columns
        .map((column) => cast.values?.find((value) => value.column === column))
        .map((value) => value && frame.subarray(value.first));
      for (let index = 0, at = 0; at < rows.length; index++, at += ROW_FLOATS) {
        if (rows[at + ROW.presence] === PRESENCE.absent) continue;
        out.text(lead).number(cast.ids[index]!).text(',');
        out.numbers(rows, at + ROW.position, 6, ',').text(',');
        out.numbers(rows, at + ROW.orientation, 5, ',', 6).text(',');
        out.number(rows[at + ROW.tint]!, 6).text(',');
        out.number(rows[at + ROW.scale]! * cast.figure.size, 6);
        out.text(`${valueCells({ columns, lists }, index)}\n`);
        if (out.isFull) await out.flush();
      }
    }
    number++;
  }
  await out.flush();
}
