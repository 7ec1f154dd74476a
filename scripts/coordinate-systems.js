// Writes the units of the EPSG codes from PROJ's database: node scripts/coordinate-systems.js [proj.db]
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

const database = process.argv[2] ?? '/usr/share/proj/proj.db';
const select = (query) => JSON.parse(execFileSync('sqlite3', ['-json', database, query], { maxBuffer: 2 ** 26 }));
const FITS_A_KEY = `crs.auth_name in ('EPSG', 'ESRI') and crs.code + 0 < 65536`;

const axesOf = (table, axis = 1) =>
  select(`select crs.code + 0 as code, unit.conv_factor as size, unit.type, axis.orientation from ${table} crs
    join axis on axis.coordinate_system_auth_name = crs.coordinate_system_auth_name
      and axis.coordinate_system_code = crs.coordinate_system_code and axis.coordinate_system_order = ${axis}
    join unit_of_measure unit on unit.auth_name = axis.uom_auth_name and unit.code = axis.uom_code
    where ${FITS_A_KEY} order by 1`);

/** By the size of a unit, the codes that have it, as in "2222-2232 2263". A run passes over codes that are not in use. */
function runsBySize(systems) {
  const runs = [];
  for (const { code, size } of systems) {
    const run = runs.at(-1);
    if (run?.size === size && code - run.last < 4) run.last = code;
    else runs.push({ size, first: code, last: code });
  }
  const bySize = {};
  for (const { size, first, last } of runs) (bySize[size] ??= []).push(first === last ? first : `${first}-${last}`);
  return Object.fromEntries(Object.entries(bySize).map(([size, codes]) => [size, codes.join(' ')]));
}

function cylinderOf(conversion) {
  const values = Object.fromEntries(
    [1, 2, 3, 4, 5].map((at) => [conversion[`param${at}_code`], conversion[`param${at}_value`]]),
  );
  const parallel = values[8823] ?? values[8801] ?? 0;
  const method = conversion.method_name;
  const scale = (values[8805] ?? 1) * Math.cos((parallel * Math.PI) / 180);
  return { method, scale: Number(scale.toFixed(6)), northing: values[8807] ?? 0 };
}

const cylinders = select(`select crs.code as system, conversion.* from projected_crs crs
  join conversion on conversion.auth_name = crs.conversion_auth_name and conversion.code = crs.conversion_code
  where ${FITS_A_KEY} and (method_name like 'Mercator%' or method_name like '%Pseudo Mercator'
    or method_name like '%Cylindrical%')`);
const heights = [...axesOf('vertical_crs'), ...axesOf('geodetic_crs', 3)].sort((a, b) => a.code - b.code);
const units = select(`select code, conv_factor from unit_of_measure
  where auth_name = 'EPSG' and type in ('length', 'angle') and conv_factor is not null and name not like '% per %'`);

const table = {
  source: `EPSG Dataset ${select(`select value from metadata where key = 'EPSG.VERSION'`)[0].value}, © IOGP, through PROJ`,
  units: Object.fromEntries(units.map(({ code, conv_factor: size }) => [code, size])),
  projected: runsBySize(axesOf('projected_crs')),
  geographic: runsBySize(axesOf('geodetic_crs').filter(({ type, size }) => type === 'angle' && size)),
  vertical: runsBySize(heights.map((axis) => (axis.orientation === 'down' ? { ...axis, size: -axis.size } : axis))),
  cylinders: Object.fromEntries(cylinders.map((conversion) => [conversion.system, cylinderOf(conversion)])),
};
writeFileSync(new URL('../src/formats/heightmaps/epsg.json', import.meta.url), `${JSON.stringify(table, null, 2)}\n`);
