/** A file for GDAL to write. */
export interface GdalCase {
  readonly options: readonly string[];
  /** `plain` has heights of up to 117, `gappy` a corner with no data, and `tall` heights that fill 15 bits. */
  readonly source: 'plain' | 'gappy' | 'tall';
  readonly extension: string;
}

const UTM = '-a_srs EPSG:32632';
const TYPES = ['Byte', 'Int16', 'UInt16', 'Int32', 'UInt32', 'Int64', 'UInt64', 'Float32', 'Float64'];
const ORDERS = ['LITTLE', 'BIG'].map((order) => `-co ENDIANNESS=${order}`);
const TILED = '-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16';
const LAYOUTS = [
  '',
  TILED,
  '-co BLOCKYSIZE=7 -co BIGTIFF=YES',
  '-b 1 -b 1',
  `-b 1 -b 1 -b 1 -co INTERLEAVE=BAND ${TILED}`,
];
const ALPHA = '-b 1 -b mask -co ALPHA=YES -a_nodata none';
const MASK = '-b 1 -mask mask -a_nodata none --config GDAL_TIFF_INTERNAL_MASK';
const NORTH = '-a_ullr 500000 8400000 500400 8399750';

function caseOf(source: GdalCase['source'], options: string, extension = 'tif', ...more: string[]): GdalCase {
  return { source, extension, options: [...options.split(' ').filter(Boolean), ...more] };
}

/** Every type under every predictor in both byte orders, while compressions and layouts take turns. */
function encodings(): GdalCase[] {
  let turn = 0;
  return TYPES.flatMap((type) =>
    (type.startsWith('Float') ? [1, 2, 3] : [1, 2]).flatMap((predictor) =>
      ORDERS.map((order) => {
        const compression = ['DEFLATE', 'LZW', 'ZSTD', 'LZMA'][turn % 4];
        const layout = LAYOUTS[turn++ % LAYOUTS.length];
        const options = `${UTM} -ot ${type} ${order} -co COMPRESS=${compression} -co PREDICTOR=${predictor} ${layout}`;
        return caseOf(type === 'Byte' ? 'plain' : 'tall', options);
      }),
    ),
  );
}

const inBothOrders = (source: GdalCase['source'], options: readonly string[]): GdalCase[] =>
  options.flatMap((each) => ORDERS.map((order) => caseOf(source, `${UTM} ${order} ${each}`)));

const SYSTEMS = [
  ...'2263 2263+6360 2263+5703 2222+8228 6539+6360 8767 32632+5703 32632+6360 27700+5701 2314 29902+5754 32632+5715'.split(
    ' ',
  ),
  ...'3857 3785 900913 3395 3832 3994 3001 5641 3857+6360 4087 32662 6933'.split(' '),
]
  .map((code) => `EPSG:${code}`)
  .concat('102100 102113 54004 53004 54001 54002 102718'.split(' ').map((code) => `ESRI:${code}`))
  .concat(
    [
      'utm +zone=32 +units=km',
      'utm +zone=32 +units=yd',
      'merc +lat_ts=40 +units=km',
      'merc +k=0.9 +y_0=1000000 +units=ft',
    ].map((words) => `+proj=${words} +datum=WGS84`),
  );
/** Corners that lie on the map of each, by a part of its name. */
const CORNERS: readonly (readonly [RegExp, string])[] = [
  [/units=km/, '-a_ullr 500 5000 500.4 4999.75'],
  [/:(2263|2222|6539|8767|27700|2314|29902|102718)/, '-a_ullr 300000 200000 300400 199750'],
  [/:(6933|32632)|utm/, '-a_ullr 500000 5000000 500400 4999750'],
  [/./, NORTH],
];

function systems(): GdalCase[] {
  const projected = SYSTEMS.flatMap((system) =>
    ['', '-co GEOTIFF_VERSION=1.1', '-co GEOTIFF_KEYS_FLAVOR=ESRI_PE'].map((keys) =>
      caseOf('plain', `${CORNERS.find(([pattern]) => pattern.test(system))![1]} ${keys} -a_srs`, 'tif', system),
    ),
  );
  const geographic = ['4326', '4979', '4269+6360', '4807'].flatMap((code) =>
    ['1.0', '1.1'].map((version) =>
      caseOf('plain', `-a_ullr 2 50 2.04 49.975 -co GEOTIFF_VERSION=${version} -a_srs EPSG:${code}`),
    ),
  );
  return [...projected, ...geographic];
}

export const GDAL_CASES: readonly GdalCase[] = [
  ...encodings(),
  ...inBothOrders('tall', [
    ...['NONE', 'PACKBITS', 'LERC', 'LERC_DEFLATE', 'LERC_ZSTD'].map((kind) => `-ot Int16 -co COMPRESS=${kind}`),
    ...[15, 17].map((bits) => `-ot ${bits > 16 ? 'UInt32' : 'UInt16'} -co NBITS=${bits} -b 1 -b 1`),
    '-ot UInt32 -co NBITS=24',
    '-ot Float32 -co NBITS=16',
    '-ot Float32 -co NBITS=24',
    '-ot Float32 -co NBITS=16 -co COMPRESS=LZW -co PREDICTOR=3',
    '-ot Float64 -co COMPRESS=LERC -b 1 -b 1',
    '-ot Int16 -scale 0 32000 -16000 16000 -co COMPRESS=LZW -co PREDICTOR=2',
  ]),
  ...inBothOrders('plain', ['-ot Byte -co NBITS=7', '-ot Byte -co PIXELTYPE=SIGNEDBYTE -scale 0 128 128 256']),
  ...inBothOrders('gappy', [
    ...['Byte', 'UInt16', 'Int16', 'Float32'].map((type) => `-ot ${type} ${ALPHA}`),
    `-ot UInt16 ${ALPHA} -co INTERLEAVE=BAND ${TILED} -co COMPRESS=LZW -co PREDICTOR=2`,
    `-ot Byte ${ALPHA} -co COMPRESS=LERC`,
    `-ot Int16 ${MASK} YES`,
    `-ot Float32 ${MASK} YES ${TILED} -co BIGTIFF=YES`,
    `-ot Int16 ${MASK} NO`,
    `-ot Float32 ${TILED} -co SPARSE_OK=TRUE`,
    '-ot Int16 -a_scale 0.1 -a_offset -20',
  ]),
  caseOf('gappy', `${UTM} -ot Byte -b 1 -b 1 -b 1 -b mask -a_nodata none -co PHOTOMETRIC=RGB -co ALPHA=YES`),
  caseOf('plain', `${UTM} -ot Byte -co COMPRESS=JPEG ${TILED}`),
  caseOf('gappy', `${UTM} -of COG -co BLOCKSIZE=16 -co PREDICTOR=YES`),
  caseOf('gappy', `${UTM} -of COG -co BLOCKSIZE=16 ${MASK} YES`),
  caseOf('gappy', '-a_srs EPSG:2263+6360 -ot Int16 -a_scale 0.5 -a_offset 100'),
  caseOf('gappy', '-a_srs EPSG:2263+6360 -ot Int16 -a_scale 0.5 -co PROFILE=BASELINE'),
  caseOf('plain', `${UTM} -a_ullr 500000 5000000 500400 5000250`),
  caseOf('plain', `${UTM} -a_ullr 500400 5000250 500000 5000000`),
  caseOf('plain', `${UTM} -mo AREA_OR_POINT=Point`),
  ...systems(),
  ...['EPSG:2263', 'EPSG:32632', `EPSG:3857 ${NORTH}`, 'EPSG:4326 -a_ullr 2 50 6 47.5'].map((system) =>
    caseOf('gappy', `-of AAIGrid -a_srs ${system}`, 'asc'),
  ),
  caseOf('gappy', '-of PNG -ot UInt16 -a_srs EPSG:2263+6360 -a_scale 0.5', 'png'),
  ...['', '-co ADD_HEADER_LINE=YES -co COLUMN_SEPARATOR=,', '-co COLUMN_SEPARATOR=;'].map((more) =>
    caseOf('tall', `-of XYZ ${more}`, 'xyz'),
  ),
  caseOf(
    'gappy',
    '-of SRTMHGT -ot Int16 -a_srs EPSG:4326 -outsize 1201 1201 -a_ullr 6.99958333 47.00041667 8.00041667 45.99958333',
    'hgt',
  ),
];
