import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AgentTable } from '../../../src/ir/agent-table';
import { STATE, STATUS, widthOf } from '../../../src/ir/columns';
import { simulate, variedFlock } from '../../support/graphs';

const MOOD = { role: 'memory', key: 'mood', name: 'mood', type: 'vec3', offset: 12 };
const SCHEMA = { width: 16, columns: [...Object.values(STATE), MOOD] };

function tableOf(agents) {
  const rows = agents.flatMap(({ id, status, mood }) => [0, 0, 0, id, 0, 0, 0, 0, 0, 0, 0, status, ...mood, 0]);
  return new AgentTable(SCHEMA, Float32Array.from(rows));
}

test('the living are read in order of id, whatever the order of rows and the gaps in ids', () => {
  const agent = (most) =>
    fc.record({
      id: fc.nat(most),
      status: fc.constantFrom(...Object.keys(STATUS)),
      mood: fc.tuple(fc.nat(99), fc.nat(99), fc.nat(99)),
    });
  const flocks = fc
    .constantFrom(3, 40, 2 ** 24 - 1)
    .chain((most) => fc.uniqueArray(agent(most), { selector: ({ id }) => id }));
  fc.assert(
    fc.property(flocks, (agents) => {
      const table = tableOf(agents.map((each) => ({ ...each, status: STATUS[each.status] })));
      const living = agents
        .filter(({ status }) => status === 'normal' || status === 'notFinite')
        .sort((a, b) => a.id - b.id);
      const rows = table.livingRowsById();
      expect([...table.read(MOOD, rows)]).toEqual(living.flatMap(({ mood }) => mood));
      expect([...table.pick(rows).read(STATE.id, Uint32Array.from(living.keys()))]).toEqual(living.map(({ id }) => id));
    }),
    { seed: 1 },
  );
});

test('writing a column leaves the others alone', () => {
  const agents = [7, 3].map((id) => ({ id, status: 1, mood: [0, 0, 0] }));
  const table = tableOf(agents);
  table.write(MOOD, [1, 2, 3, 4, 5, 6]);
  expect(table).toEqual(
    tableOf([
      { ...agents[0], mood: [1, 2, 3] },
      { ...agents[1], mood: [4, 5, 6] },
    ]),
  );
});

test("a species' columns have keys of their own, and neither overlap nor leave the row", () => {
  const { columns, width } = simulate(variedFlock()).table(0).schema;
  const floats = columns.flatMap(({ offset, type }) =>
    Array.from({ length: widthOf(type) }, (_, lane) => offset + lane),
  );
  expect(new Set(floats).size).toBe(floats.length);
  expect(Math.max(...floats)).toBeLessThan(width);
  expect(new Set(columns.map(({ key }) => key)).size).toBe(columns.length);
  expect(new Set(columns.map(({ role }) => role))).toEqual(new Set(['state', 'style', 'memory', 'event', 'deaths']));
});
