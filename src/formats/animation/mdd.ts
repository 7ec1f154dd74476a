import { vec3 } from 'gl-matrix';
import { paintBody } from './palette';
import { bytesOf, posesOf, PRESENCE, ROW, ROW_FLOATS, rowsOf, weighPoses } from './shot';
import type { Figure, Shot, Sink, WriteBytes } from './shot';
import { TextStream } from './text-stream';

/** A point cache cannot hide a point, so an absent agent waits here, far beyond any camera's reach. */
const OUT_OF_SIGHT = [0, -1e6, 0];
const PIECE_POINTS = 2 ** 15;
const POINT: Figure = {
  triangles: new Uint32Array(),
  rest: new Float32Array(3),
  beat: [],
  paint: new Float32Array(),
  size: 0,
};

export interface MddOptions {
  /** Whether it holds every vertex of every body, rather than a point for each agent. */
  readonly bodies: boolean;
  /** Takes the OBJ mesh whose vertices the cache moves. */
  readonly writeMesh: WriteBytes;
}

export function mddPointCount({ species }: Pick<Shot, 'species'>, bodies: boolean): number {
  return species.reduce((sum, { ids, figure }) => sum + (ids.length * (bodies ? figure : POINT).rest.length) / 3, 0);
}

/** Big-endian: the counts of frames and points, each frame's time in seconds, and then each frame's points. */
export async function writeMdd(shot: Shot, { write }: Sink, { bodies, writeMesh }: MddOptions): Promise<void> {
  const { frameCount, firstFrame, fps } = shot;
  const header = new DataView(new ArrayBuffer(8 + frameCount * 4));
  header.setInt32(0, frameCount);
  header.setInt32(4, mddPointCount(shot, bodies));
  for (let frame = 0; frame < frameCount; frame++) header.setFloat32(8 + frame * 4, (firstFrame + frame) / fps);
  await write(bytesOf(header));

  let isFirst = true;
  for await (const frame of shot.frames) {
    if (isFirst) await writeObj(shot, frame, bodies, new TextStream(writeMesh));
    isFirst = false;
    for (const cast of shot.species) {
      const figure = bodies ? cast.figure : POINT;
      const rows = rowsOf(frame, cast);
      const pieceFloats = Math.ceil((PIECE_POINTS * 3) / figure.rest.length) * ROW_FLOATS;
      for (let at = 0; at < rows.length; at += pieceFloats) {
        const points = placeBodies(figure, rows.subarray(at, at + pieceFloats));
        const piece = new DataView(points.buffer);
        for (let index = 0; index < points.length; index++) piece.setFloat32(index * 4, points[index]!);
        await write(bytesOf(piece));
      }
    }
  }
}

function placeBodies(figure: Figure, rows: Float32Array): Float32Array<ArrayBuffer> {
  const { rest } = figure;
  const poses = posesOf(figure);
  const points = new Float32Array((rows.length / ROW_FLOATS) * rest.length);
  const weights = new Float32Array(poses.length);
  const posed = new Float32Array(rest.length);
  const point: [number, number, number] = [0, 0, 0];
  for (let at = 0, to = 0; at < rows.length; at += ROW_FLOATS) {
    const isAbsent = rows[at + ROW.presence] === PRESENCE.absent;
    const turn = rows.subarray(at + ROW.orientation, at + ROW.orientation + 4);
    posed.set(rest);
    weighPoses(figure, rows, at, weights).forEach((weight, pose) => {
      const moved = poses[pose]!;
      if (weight > 0)
        for (let lane = 0; lane < rest.length; lane++) posed[lane]! += (moved[lane]! - rest[lane]!) * weight;
    });
    for (let vertex = 0; vertex < rest.length; vertex += 3) {
      vec3.transformQuat(point, vec3.set(point, posed[vertex]!, posed[vertex + 1]!, posed[vertex + 2]!), turn);
      for (let axis = 0; axis < 3; axis++)
        points[to++] = isAbsent
          ? OUT_OF_SIGHT[axis]!
          : rows[at + ROW.position + axis]! + point[axis]! * rows[at + ROW.scale]!;
    }
  }
  return points;
}

/** One object, as it stands in a frame. Nothing that a user named is in it. */
async function writeObj({ species }: Shot, frame: Float32Array, bodies: boolean, out: TextStream): Promise<void> {
  let firstVertex = 1;
  out.text('# Flockwright: the mesh that the MDD file beside it moves\no agents\n');
  for (const cast of species) {
    const figure = bodies ? cast.figure : POINT;

    const rows = rowsOf(frame, cast);
    for (let at = 0; at < rows.length; at += ROW_FLOATS) {
      const points = placeBodies(figure, rows.subarray(at, at + ROW_FLOATS));
      const colours = paintBody(figure, rows.subarray(at + ROW.colour));
      for (let vertex = 0; vertex < points.length; vertex += 3) {
        out.text('v ').numbers(points, vertex, 3, ' ');
        if (bodies) out.text(' ').numbers(colours, vertex, 3, ' ', 3);
        out.text('\n');
      }
      const corners = figure.triangles.map((corner) => corner + firstVertex);
      for (let corner = 0; corner < corners.length; corner += 3)
        out.text('f ').numbers(corners, corner, 3, ' ').text('\n');
      firstVertex += points.length / 3;
      if (out.isFull) await out.flush();
    }
  }
  await out.flush();
}
