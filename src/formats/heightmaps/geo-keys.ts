import { DEGREE, isCylinder, systemOfText, type CoordinateSystem, type Cylinder } from './coordinate-system';
import epsg from './epsg.json';

type Keys = Readonly<Record<string, unknown>>;

const GEOGRAPHIC = 2;
const UNITS: Readonly<Record<number, number>> = epsg.units;
const CYLINDERS: Readonly<Record<number, Cylinder>> = epsg.cylinders;
const WEB_MERCATOR = 3857;
/** Its other codes. A key has 16 bits, and some programs write what is left of a longer code. */
const WEB_MERCATORS = [41_001, 102_100, 102_113, 900_913].flatMap((code) => [code, code % 2 ** 16]);
/** By the number in ProjCoordTransGeoKey. */
const METHODS: Readonly<Record<number, string>> = {
  7: 'Mercator',
  17: 'Equirectangular',
  28: 'Cylindrical Equal Area',
};

/** `runs` has the codes of each size of unit, as in "2222-2232 2263". */
function unitOfCode(runs: Readonly<Record<string, string>>, code = NaN): number | undefined {
  const holdsCode = (run: string): boolean => {
    const [first = NaN, last = first] = run.split('-').map(Number);
    return code >= first && code <= last;
  };
  const size = Object.keys(runs).find((each) => runs[each]!.split(' ').some(holdsCode));
  return size === undefined ? undefined : Number(size);
}

/** A key that names a unit counts first, then the text that ESRI's programs add, and then what a code implies. */
export function systemOfKeys(keys: Keys): CoordinateSystem {
  const number = (name: string): number | undefined => Number(keys[`${name}GeoKey`]) || undefined;
  const citations = ['PCS', 'GT', 'Geog']
    .map((name) => keys[`${name}CitationGeoKey`])
    .filter((text) => typeof text === 'string');
  const written = systemOfText(citations.find((text) => text.includes('ESRI PE String')) ?? '');
  const upward = unitOfCode(epsg.vertical, number('VerticalCSType'));
  const common = {
    radius: number('GeogSemiMajorAxis') ?? written.radius,
    heightUnit: UNITS[number('VerticalUnits')!] ?? (upward && Math.abs(upward)) ?? written.heightUnit,
    isDepth: upward === undefined ? written.isDepth : upward < 0,
  };
  if (number('GTModelType') === GEOGRAPHIC || written.radians) {
    const named = UNITS[number('GeogAngularUnits')!] ?? number('GeogAngularUnitSize');
    return {
      ...common,
      radians: named ?? written.radians ?? unitOfCode(epsg.geographic, number('GeographicType')) ?? DEGREE,
    };
  }

  const stated = number('ProjectedCSType') ?? NaN;
  const isWebByName = citations.some((text) =>
    /(web|pseudo|google.maps.global|popular.vis[^|]{0,30}).mercator/i.test(text),
  );
  const isWeb = WEB_MERCATORS.includes(stated) || (isWebByName && !unitOfCode(epsg.projected, stated));
  const code = isWeb ? WEB_MERCATOR : stated;
  const named = UNITS[number('ProjLinearUnits')!] ?? number('ProjLinearUnitSize');
  const metres = named ?? written.metres ?? unitOfCode(epsg.projected, code);
  const method = METHODS[number('ProjCoordTrans')!] ?? '';
  const scale = (number('ProjScaleAtNatOrigin') ?? 1) * Math.cos((number('ProjStdParallel1') ?? 0) * DEGREE);
  const northing = (number('ProjFalseNorthing') ?? 0) * (metres ?? 1);
  const cylinder = isCylinder(method) ? { method, scale, northing } : (written.cylinder ?? CYLINDERS[code]);
  return { ...common, metres, cylinder };
}
