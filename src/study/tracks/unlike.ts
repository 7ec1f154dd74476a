// What keeps a species from matching its tracks, whatever its rules do.
import { tracksHeader } from '../../document/tracks-header';
import { isEmbedded } from '../../document/embedded';
import { orElse, quote } from '../../document/problems';
import { settingsOf, type GraphDocument } from '../../document/types';
import { brief } from '../../formats/tracks/read';
import { numberInput, type Free } from '../tuning/free-values';

/** Tracks that are narrower than so many bodies were made by a smaller animal. */
const FEWEST_LENGTHS = 3;
/** A world that is so many times as wide as the tracks is not the place where they were measured. */
const ROOMIEST = 4;

export interface Twins {
  readonly species: string;
  readonly tracks: string;
  /** The length of the species' body, and whether it keeps to one height or to the ground. */
  readonly size: number;
  readonly isLevel: boolean;
  /** That of the tracks, unless a motion rule may overrule the species' own limits. */
  readonly speed: number | undefined;
}

export interface Unlike {
  readonly warnings: readonly string[];
  /** The inputs that must move for a match. */
  readonly needed: readonly Free[];
}

export function unlikenessOf(document: GraphDocument, { species, tracks, size, isLevel, speed }: Twins): Unlike {
  const warnings: string[] = [];
  const needed: Free[] = [];
  const [least, most] = ['minSpeed', 'maxSpeed'].map((input) =>
    orElse(
      () => numberInput(document, `${species}.${input}`),
      () => undefined,
    ),
  );
  const top = most?.own ?? Infinity;
  const bottom = Math.min(least?.own ?? 0, top);
  if (speed && (speed < bottom * 0.97 || speed > top * 1.03)) {
    const limit = speed < bottom ? `slower than ${bottom}` : `faster than ${top}`;
    warnings.push(
      `${quote(species)} goes no ${limit} m/s and its tracks go at ${brief(speed)}, so its min speed and max speed have to move.`,
    );
    const times = (factor: number): number => Number((speed * factor).toPrecision(2));
    for (const [found, low, high] of [[least, 0, times(1.5)] as const, [most, times(0.5), times(3)] as const])
      if (found?.own !== undefined) needed.push({ input: `${found.place.node}.${found.place.input}`, low, high });
  }
  const file = document.nodes[tracks]!.inputs?.file;
  const box = isEmbedded(file) ? tracksHeader(file.data)?.box : undefined;
  if (!box) return { warnings, needed };
  const spans = box.high.map((high, axis) => high - box.low[axis]!);
  const width = Math.max(...spans);
  if (spans[1] === 0 && !isLevel)
    warnings.push(`The tracks are flat, and ${quote(species)} flies in three dimensions. Make the world 2D.`);
  const { size: world, dimensions } = settingsOf(document).world;
  if (spans[1]! > 0 && dimensions === 2) warnings.push('The tracks have heights, and the world has two dimensions.');
  if (width * ROOMIEST < Math.min(world[0], world[2]))
    warnings.push(
      `The tracks cover ${brief(width)} m, and agents have a world of ${world[0]} × ${world[2]} m to spread over.`,
    );
  if (width < FEWEST_LENGTHS * size)
    warnings.push(
      `The tracks cover ${brief(width)} m, and a body of ${quote(species)} is ${brief(size)} m long. Check their unit, or scale its size and the distances of its rules.`,
    );
  return { warnings, needed };
}
