import { quote } from '../../document/problems';
import type { Pair } from '../../document/types';
import { DEGREE, FOOT, groundPerUnit, metresInUnit, SURVEY_FOOT } from './coordinate-system';
import type { Grid } from './no-data';
import type { Assumptions, Raster, ReadOptions, Survey, Transform } from './raster';

/** No survey has cells this small in metres at coordinates that could be a longitude and a latitude. */
const MOST_DEGREES = 0.01;
const UNIT_WORDS: readonly (readonly [number, string])[] = [
  [FOOT, 'feet'],
  [SURVEY_FOOT, 'US survey feet'],
  [1000, 'kilometres'],
  [0.01, 'centimetres'],
];

function wordsFor(metres: number): string {
  const known = UNIT_WORDS.find(([size]) => Math.abs(size / metres - 1) < 1e-7)?.[1];
  return known ?? `units of ${Number(metres.toPrecision(6))} m`;
}

function looksLikeDegrees([west, across, , top, , down]: Transform, { width, height }: Raster): boolean {
  const isCentred = Math.abs(west + (width * across) / 2) < Math.abs(across);
  const isOnEarth = Math.abs(west) <= 360 && Math.abs(top + (height * down) / 2) <= 90;
  return Math.abs(across) <= MOST_DEGREES && isOnEarth && !isCentred;
}

export function flipRows({ values, width, height }: Grid): void {
  for (let near = 0, far = (height - 1) * width; near < far; near += width, far -= width) {
    const row = values.slice(near, near + width);
    values.copyWithin(near, far, far + width);
    values.set(row, far);
  }
}

/** Turns the values so that north is first and west leads each row. Returns what should be told. */
function putNorthFirst(raster: Raster, [, xAcross, xDown, , yAcross, yDown]: Transform): string[] {
  if (xDown !== 0 || yAcross !== 0) return ['Its grid is turned from north, and was laid as it is stored.'];
  if (xAcross < 0) raster.values.reverse();
  if (xAcross < 0 !== yDown > 0) flipRows(raster);
  return xAcross < 0 || yDown > 0
    ? ['It is stored from the south or the east, and was turned over to put north first.']
    : [];
}

function withCells(raster: Raster, { transform, system = {} }: Survey, wanted: ReadOptions['cellUnit']): Raster {
  if (!transform) return raster;
  const [, xAcross, xDown, top, yAcross, yDown] = transform;
  const guess = (system.metres ?? system.radians) ? undefined : looksLikeDegrees(transform, raster) ? 'degrees' : 'm';
  const unit = wanted ?? guess;
  const used =
    unit === undefined
      ? system
      : { ...system, metres: metresInUnit(unit), radians: unit === 'degrees' ? DEGREE : undefined };
  const [x, y] = groundPerUnit(used, top + (yAcross * raster.width + yDown * raster.height) / 2);
  const cell: Pair = [Math.hypot(xAcross * x, yAcross * y), Math.hypot(xDown * x, yDown * y)];
  if (!cell.every((side) => side > 0 && Number.isFinite(side))) return raster;
  const assumed: Assumptions = {};
  if (guess && !wanted)
    assumed.cellUnit = `The unit of its cells is not known, and was taken to be ${guess === 'm' ? 'metres' : guess}.`;
  const { metres = 1, cylinder } = used;
  const remarks = [
    ...(metres === 1 ? [] : [`Its cells are in ${wordsFor(metres)}, and were turned into metres.`]),
    ...(cylinder
      ? ['Its projection stretches the land, so it was given the size that the ground has at its middle.']
      : []),
    ...putNorthFirst(raster, transform),
  ];
  return {
    ...raster,
    cell,
    reading: { ...raster.reading, ...(unit && { cellUnit: unit }) },
    assumed: { ...raster.assumed, ...assumed },
    remarks: [...(raster.remarks ?? []), ...remarks],
  };
}

function withHeights(raster: Raster, survey: Survey, wanted: ReadOptions['heightUnit']): Raster {
  const { system = {}, scale = 1, offset = 0, unitName } = survey;
  const stated = unitName ? metresInUnit(unitName) : undefined;
  const known = stated ?? system.heightUnit;
  // Whole numbers of which nothing is said are the greys of a picture.
  if (!raster.isMetres && (wanted ?? stated) === undefined && scale === 1 && offset === 0) return raster;
  const unit = (wanted ? metresInUnit(wanted) : known) ?? 1;
  const factor = system.isDepth ? -unit : unit;
  const { values } = raster;
  if (factor !== 1 || scale !== 1 || offset !== 0)
    for (let at = 0; at < values.length; at++) {
      values[at] = (values[at]! * scale + offset) * factor;
      if (!Number.isFinite(values[at])) values[at] = NaN;
    }
  const assumed: Assumptions = {};
  const named = unitName ? `, ${quote(unitName)},` : '';
  const doubt = (system.metres ?? 1) === 1 ? '' : `, though its cells are in ${wordsFor(system.metres!)}`;
  if (known === undefined && !wanted)
    assumed.heightUnit = `The unit of its heights${named} is not known, and was taken to be metres${doubt}.`;
  const remarks = [
    ...(unit === 1 ? [] : [`Its heights are in ${wordsFor(unit)}, and were turned into metres.`]),
    ...(system.isDepth ? ['It holds depths, which were turned into heights below zero.'] : []),
  ];
  return {
    ...raster,
    isMetres: true,
    reading: { ...raster.reading, ...((known === undefined || wanted) && { heightUnit: wanted ?? 'm' }) },
    assumed: { ...raster.assumed, ...assumed },
    remarks: [...(raster.remarks ?? []), ...remarks],
  };
}

/** Puts its cells and heights into metres. Its cells with no data must have been found, since its values change. */
export function inMetres(raster: Raster, wanted: ReadOptions): Raster {
  const { survey = {} } = raster;
  const measured = withCells(raster, survey, wanted.cellUnit);
  // The colours of a tile stand for metres already.
  return (raster.reading.encoding ?? 'grey') === 'grey' ? withHeights(measured, survey, wanted.heightUnit) : measured;
}
