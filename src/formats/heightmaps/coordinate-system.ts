import type { Pair } from '../../document/types';

/** A projection whose cells cover less or more ground as they lie further from the equator. */
export interface Cylinder {
  /** Its name, in any of its spellings. */
  readonly method: string;
  /** Metres of the map for a metre along the equator. */
  readonly scale: number;
  /** The equator's y, in metres. */
  readonly northing: number;
}

/** What a coordinate system tells of sizes. Whatever is left out is not known. */
export interface CoordinateSystem {
  /** The size of a unit of x and y: one of these two. */
  readonly metres?: number;
  readonly radians?: number;
  /** The metres in a unit of height. */
  readonly heightUnit?: number;
  readonly isDepth?: boolean;
  /** Of the planet, in metres. */
  readonly radius?: number;
  readonly cylinder?: Cylinder;
}

export const DEGREE = Math.PI / 180;
export const FOOT = 0.3048;
export const SURVEY_FOOT = 1200 / 3937;
const EQUATOR_RADIUS = 6_378_137;
/** Of the mean radius to that at the equator. */
const MEAN_SHARE = 6_371_009 / EQUATOR_RADIUS;

const isMercator = (method: string): boolean => /mercator/i.test(method) && !/transverse|oblique/i.test(method);
const isEqualArea = (method: string): boolean => /cylindrical.equal.area|behrmann/i.test(method);

export function isCylinder(method: string): boolean {
  return isMercator(method) || isEqualArea(method) || /equidistant.cyl|equirect|plate.carr/i.test(method);
}

/** The metres of ground in a unit of x and of y, at some y. The planet is taken for a sphere. */
export function groundPerUnit(
  { metres = 1, radians, radius = EQUATOR_RADIUS, cylinder }: CoordinateSystem,
  y: number,
): Pair {
  if (radians) return [radians * radius * MEAN_SHARE * Math.cos(y * radians), radians * radius * MEAN_SHARE];
  if (!cylinder) return [metres, metres];
  const { method, scale, northing } = cylinder;
  const north = (y * metres - northing) / radius;
  const acrossAt = (latitude: number): number => Math.cos(latitude) / scale;
  if (isMercator(method)) {
    const share = acrossAt(Math.atan(Math.sinh(north / scale)));
    return [metres * share, metres * share];
  }
  if (!isEqualArea(method)) return [metres * acrossAt(north), metres];
  const across = acrossAt(Math.asin(north * scale));
  return [metres * across, metres / across];
}

const UNIT_NAMES: readonly (readonly [RegExp, number])[] = [
  [/^(m|met(er|re)s?|m a\.?s\.?l\.?)$/, 1],
  [/^(us ?(survey )?(ft|foot|feet)|(ft|foot|feet) ?\(?us( survey)?\)?|survey (foot|feet))$/, SURVEY_FOOT],
  [/^((international |intl )?(ft|foot|feet)|foot international)$/, FOOT],
  [/^(km|kilomet(er|re)s?)$/, 1000],
  [/^(dm|decimet(er|re)s?)$/, 0.1],
  [/^(cm|centimet(er|re)s?)$/, 0.01],
  [/^(mm|millimet(er|re)s?)$/, 0.001],
  [/^(in|inch(es)?)$/, 0.0254],
  [/^(yd|yards?)$/, 0.9144],
  [/^fathoms?$/, 1.8288],
];

export function metresInUnit(name: string): number | undefined {
  const plain = name.trim().toLowerCase().replace(/[_-]/g, ' ');
  return UNIT_NAMES.find(([pattern]) => pattern.test(plain))?.[1];
}

/** Reads well-known text, in the dialects of GDAL, of ESRI and of version 2. */
export function systemOfText(text: string): CoordinateSystem {
  const [flat = '', upright = ''] = text.split(/\bVERT_?(?:CS|CRS)\s*\[/i);
  const numbersAfter = (word: string, part: string): number[] =>
    Array.from(part.matchAll(new RegExp(`${word}\\s*\\[\\s*"[^"]{0,200}"\\s*,([^,\\]]{1,40})`, 'gi')), (found) =>
      Number(found[1]),
    );
  const parameter = (name: string): number | undefined =>
    Number(new RegExp(`PARAMETER\\s*\\[\\s*"(?:${name})"\\s*,([^,\\]]{1,40})`, 'i').exec(text)?.[1]) || undefined;
  // A system's own unit comes after those of the systems that it is built on.
  const unit = numbersAfter('UNIT', flat).at(-1) || undefined;
  const heightUnit = numbersAfter('UNIT', upright).at(-1) || undefined;
  const common = {
    radius: numbersAfter('(?:SPHEROID|ELLIPSOID)', flat)[0] || undefined,
    heightUnit,
    isDepth: parameter('direction') === -1 || /,\s*down\s*[,\]]/i.test(upright),
  };
  if (!/\b(PROJCS|PROJCRS|LOCAL_CS|ENGCRS)\s*\[/i.test(flat))
    return {
      ...common,
      radians: /\bGEO[GD]CR?S\s*\[/i.test(flat) ? (numbersAfter('ANGLEUNIT', flat).at(-1) ?? unit) : undefined,
    };
  const method = /\b(?:PROJECTION|METHOD)\s*\[\s*"([^"]{0,200})"/i.exec(flat)?.[1] ?? '';
  const parallel = parameter('standard_parallel_1|latitude of 1st standard parallel') ?? 0;
  const scale = (parameter('scale.factor[a-z ]*') ?? 1) * Math.cos(parallel * DEGREE);
  const northing = (parameter('false.northing') ?? 0) * (unit ?? 1);
  return { ...common, metres: unit, cylinder: isCylinder(method) ? { method, scale, northing } : undefined };
}
