// The agents' Memory, Attribute, Gene and Modes values, in the terms of each format.
import { formatCount } from '../../document/limits';
import { fail } from '../../document/problems';
import { formatFloat } from '../numbers';
import type { Recording } from './recording';
import { PRESENCE, ROW, ROW_FLOATS, type Cast, type CastValue, type Shot } from './shot';
import type { TextStream } from './text-stream';
import { usdString } from './usd-text';

/** Those that the instancer has anyway, or that USD gives a meaning. */
const USUAL_PRIMVARS = ['phase', 'tint', 'displayColor', 'displayOpacity', 'normals', 'widths', 'st'];
/** They are held as JSON, in memory. */
const MOST_CHANGES = 5_000_000;

/** A primvar of the instancer for each value. A mode is a number, and its names stand beside it. */
export async function writePrimvars(out: TextStream, recording: Recording, shot: Shot, cast: Cast): Promise<void> {
  const taken = new Set(USUAL_PRIMVARS);
  for (const { column, first, width } of cast.values ?? []) {
    let name = column.heading.replace(/\W/g, '_').replace(/^\d/, '_$&');
    while (taken.size === taken.add(name).size) name += '_value';
    const declaration = `        ${column.modes ? 'int' : column.isVector ? 'float3' : 'float'}[] primvars:${name}`;
    if (column.modes) out.text(`        custom string[] modes:${name} = [${column.modes.map(usdString).join(', ')}]\n`);
    out.text(`${declaration} (interpolation = "vertex")\n${declaration}.timeSamples = {\n`);
    for (let frame = 0; frame < shot.frameCount; frame++) {
      const floats = await recording.floats(frame, first, cast.ids.length * width);
      out.text(`            ${shot.firstFrame + frame}: [`);
      for (let at = 0; at < floats.length; at += width) {
        const text = Array.from(floats.subarray(at, at + width), formatFloat).join();
        out.text(`${at > 0 ? ',' : ''}${column.isVector ? `(${text})` : text}`);
        if (out.isFull) await out.flush();
      }
      out.text('],\n');
    }
    out.text('        }\n');
  }
}

type Written = number | string | number[];

/** glTF animates no values of its own kind, so each agent's node lists the frames on which one changes. */
export interface ValueExtras {
  /** On its first frame. */
  readonly values: Record<string, Written>;
  readonly changes: Record<string, { readonly frames: number[]; readonly values: Written[] }>;
}

/** For each species that has values, by id. */
export async function valueExtrasOf(recording: Recording, shot: Shot): Promise<Map<Cast, Map<number, ValueExtras>>> {
  const all = new Map<Cast, Map<number, ValueExtras>>();
  let changeCount = 0;
  for (const cast of shot.species) {
    const { ids, values = [], firstRow } = cast;
    if (values.length === 0) continue;
    const extras = new Map<number, ValueExtras>();
    all.set(cast, extras);
    for (let frame = 0; frame < shot.frameCount; frame++) {
      const rows = await recording.read(frame, firstRow, ids.length);
      for (const value of values) {
        const floats = await recording.floats(frame, value.first, ids.length * value.width);
        const { heading } = value.column;
        ids.forEach((id, agent) => {
          if (rows[agent * ROW_FLOATS + ROW.presence] === PRESENCE.absent) return;
          if (!extras.has(id)) extras.set(id, { values: Object.create(null), changes: Object.create(null) });
          const own = extras.get(id)!;
          const now = writtenAs(value, floats, agent);
          const before = own.changes[heading]?.values.at(-1) ?? (own.values[heading] ??= now);
          if (String(before) === String(now)) return;
          const changes = (own.changes[heading] ??= { frames: [], values: [] });
          changes.frames.push(shot.firstFrame + frame);
          changes.values.push(now);
          changeCount++;
        });
        if (changeCount > MOST_CHANGES)
          fail(
            'limit',
            `The values change more often than the limit of ${formatCount(MOST_CHANGES)} times for glTF. Bake fewer of them, or USD.`,
          );
      }
    }
  }
  return all;
}

function writtenAs({ column, width }: CastValue, floats: Float32Array, agent: number): Written {
  const lanes = Array.from(floats.subarray(agent * width, (agent + 1) * width), (lane) => Number(formatFloat(lane)));
  return column.isVector ? lanes : (column.modes?.[lanes[0]!] ?? lanes[0]!);
}
