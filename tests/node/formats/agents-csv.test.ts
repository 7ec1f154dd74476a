import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAgentsCsv } from '../../../src/formats/agents-csv';
import { AGENTS_CSV_HEADER, agentsCsvRows } from '../../../src/formats/write-agents';

const read = (text, species = ['birds'], attributes = []) => readAgentsCsv(text, { species, attributes });
const HEADER = 'x,y,z,vx,vy,vz';

test.each(
  Object.entries({
    clean: `${HEADER}\n1.5,2,-3,0.25,0,6\n7,8,9,1,1,1\n`,
    'CRLF, a byte-order mark and empty rows': `\uFEFF${HEADER}\r\n\r\n1.5,2,-3,0.25,0,6\r\n,,,,,\r\n7,8,9,1,1,1`,
    'semicolons and decimal commas': 'sep=;\nx;y;z;vx;vy;vz\n1,5;2;-3;0,250;0;6\n7;8;9;1;1;1\n',
    'tabs, other case and spaces': ' X \tY\tZ\tVX\tVy\tvZ\n 1.5\t2\t−3\t2.5E-1\t0\t+6\n7\t8\t9\t1\t1\t1\n',
    'units in the header': 'x (m),y [m],Z (m),vx (m/s),vy(m/s),vz [m/s]\n1.5,2,-3,0.25,0,6\n7,8,9,1,1,1\n',
    'a title, quotes and another order': 'Flock, "autumn"\n\nvz,x,y,z,vx,vy\n"6","1,5",2,-3,.25,0\n1,7,8,9,1,1\n',
  }),
)('reads %s', (_, text) => {
  const { ids, positions, velocities } = read(text).species.get('birds');
  expect([[...ids], [...positions], [...velocities]]).toEqual([
    [0, 1],
    [1.5, 2, -3, 7, 8, 9],
    [0.25, 0, 6, 1, 1, 1],
  ]);
});

test.each([
  ['1,200.5', 1200.5],
  ['1.200,5', 1200.5],
  ['-1\u00A0200,5', -1200.5],
  ["1'200", 1200],
  ['1.200.000', 1_200_000],
  ['1.250', 1.25],
  ['１２', 12],
])('reads %s as %d', (text, value) => {
  expect(read(`x;y;z;vx;vy;vz\n${text};0;0;0;0;0`).species.get('birds').positions[0]).toBe(value);
});

test('shares rows out by species, and keeps the attributes that the graph reads', () => {
  const text = `species,${HEADER},Hunger,note\nHawks,1,1,1,0,0,0,0.5,a\nbirds,2,2,2,0,0,0,,b\n`;
  const { species, unusedColumns } = read(text, ['birds', 'hawks'], ['hunger']);
  expect([...species].map(([name, { ids, attributes }]) => [name, ids[0], attributes.get('hunger')[0]])).toEqual([
    ['hawks', 0, 0.5],
    ['birds', 1, NaN],
  ]);
  expect(unusedColumns).toEqual(['note']);
});

test.each([
  ['', /is empty/],
  ['x,y,z,vx,vy\n1,2,3,4,5', /no column "vz"/],
  [`${HEADER},X\n1,2,3,4,5,6,7`, /"x" twice/],
  [HEADER, /no agents/],
  ['x (ft),y,z,vx,vy,vz\n1,2,3,4,5,6', /no column "x"/],
  ['PK\x03\x04', /workbook.*as CSV/],
  ['x;y;z;vx;vy;vz\n1.250;0;0;0;0;0\n0;0,5;0;0;0;0', /"1.250" on row 2.*decimals or thousands.*"0,5" on row 3/],
  ['x;y;z;vx;vy;vz\n1,250;0.5;0;0;0;0', /"1,250" on row 2.*decimals or thousands/],
  [`step,id,${HEADER}\n0,4,1,2,3,4,5,6\n1,4,1,2,3,4,5,6`, /rows of one step/],
  [`${HEADER}\n\n1,2,three,4,5,6`, /Row 3: "three" in column "z"/],
  [`${HEADER}\n1,2,3,4,5`, /Row 2: column "vz" is empty/],
  [`${HEADER}\n1,5,2,5,3,4,5,6`, /8 cells.*decimal commas/],
  [`${HEADER}\n"1,234",2,3,4,5,6`, /decimals or thousands/],
  [`${HEADER},id\n1,2,3,4,5,6,4\n1,2,3,4,5,6,4`, /Row 3: the id 4 is already used on row 2/],
  [`${HEADER},id\n1,2,3,4,5,6,0.5`, /whole number/],
  [`${HEADER},species\n1,2,3,4,5,6,brds`, /Did you mean "birds"/],
])('refuses %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('needs a species column when the graph has several', () => {
  expect(() => read(`${HEADER}\n1,2,3,4,5,6`, ['birds', 'hawks'])).toThrow(/"species" column/);
});

test('what is written reads back bit for bit, and no name becomes a formula', () => {
  const vector = fc
    .float32Array({ minLength: 3, maxLength: 3, min: -(2 ** 59), max: 2 ** 59, noNaN: true })
    .map((values) => values.map((value) => value + 0));
  fc.assert(
    fc.property(
      vector,
      vector,
      fc.constantFrom('birds', '=1+1', '@cmd', '-x', 'a,"b"'),
      (positions, velocities, name) => {
        const [row] = agentsCsvRows(3, 0.06, name, { ids: Uint32Array.of(7), positions, velocities });
        expect(row).not.toMatch(/^3,0\.06,"?[=+\-@]/);
        expect(read(AGENTS_CSV_HEADER + row, [name, 'other']).species.get(name)).toMatchObject({
          ids: Uint32Array.of(7),
          positions,
          velocities,
        });
      },
    ),
    { seed: 3, numRuns: 300 },
  );
});

test('a name with a semicolon is quoted, so that no spreadsheet starts a formula after it', () => {
  const agent = { ids: Uint32Array.of(7), positions: new Float32Array(3), velocities: new Float32Array(3) };
  expect([...agentsCsvRows(0, 0, 'a;=1+1', agent)]).toEqual(['0,0,"a;=1+1",7,0,0,0,0,0,0\n']);
});
