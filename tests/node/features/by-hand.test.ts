import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { parseDocument } from '../../../src/document/parse';
import { EditorStore } from '../../../src/editor/store';
import { placeArrows } from '../../../src/features/probe/arrows';
import { accountOf, lengthText } from '../../../src/features/probe/equations';
import { LABEL_HEIGHT, placeLabels } from '../../../src/features/probe/labels';
import { reductionLine, subjectAt, Worksheet } from '../../../src/features/probe/lines';
import { cellsOf, headingsOf, tabSeparated } from '../../../src/features/probe/table-text';
import { Probe } from '../../../src/simulation/probe/probe';
import { Lens } from '../../../src/viewport/camera';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';
import { longTest } from '../../support/long';
import { byHand, expectToDigits } from '../../support/by-hand';

const textOf = (parts) => parts.map((part) => part.text ?? part).join('');
const add = (texts) => byHand(texts.map((text) => `(${text})`).join(' + '));

function ask(simulation, id, selected, index = 0) {
  const tables = simulation.species.map((_, at) => simulation.table(at));
  return new Probe(simulation, index, { open: [], selected }).ask(id)(tables);
}

const printedRows = (table) =>
  table.rows.map((row) => Object.fromEntries(cellsOf(table, row).map((cell, at) => [headingsOf(table)[at], cell])));

function checkTable(table) {
  const rows = printedRows(table);
  for (const row of rows) expectToDigits(byHand(`|${row.d}|`), row['|d|']);
  if (!table.reduction) return;
  const { name, sum, result, remark } = reductionLine(table);
  const counted = rows.filter(({ counts }) => counts === 'yes');
  expect(remark).toMatch(
    `${counted.length} of its ${rows.filter(({ counts }) => counts !== 'unseen').length} neighbour`,
  );
  const terms = counted.map(({ w, term }) => (w ? `(${w}) × (${term})` : term));
  if (name === 'n') expect(Number(result)).toBe(counted.length);
  else if (counted.length === 0) expect(result).toMatch(/^(0|\(0, 0, 0\))$/);
  else if (name.includes(' / ')) {
    const [total, divisor] = textOf(sum).split(' / ');
    expectToDigits(add(terms), total);
    expectToDigits(add(counted.map(({ w = '1' }) => w)), divisor);
    expectToDigits(byHand(textOf(sum)), result);
  } else if (name.startsWith('Σ')) expectToDigits(add(terms), result);
  else expectToDigits(byHand(`${name.includes('largest') ? 'max' : 'min'}(${terms.join(', ')})`), result);
}

/** Does again each sum that is printed for a node. Returns the steps. */
function checkNode(simulation, store, id, path, index) {
  const finding = ask(simulation, id, path, index);
  finding.tables.forEach(checkTable);
  const subject = subjectAt(store, path);
  const seen = finding.tables[0]?.rows.filter(({ state }) => state !== 'unseen') ?? [];
  return [seen[0], seen.at(-1)].flatMap((row) => {
    const sheet = new Worksheet(store, finding, row?.name);
    const steps = [sheet.headOf(subject), ...sheet.stepsOf(subject)];
    for (const { sum, result } of steps.flatMap(({ lines }) => lines))
      if (sum) expectToDigits(byHand(textOf(sum)), result, textOf(sum));
    return steps;
  });
}

function checkForces(finding) {
  const { rules, sum, limits, net, cut, velocity } = accountOf(finding);
  if (rules.size > 0) expectToDigits(add([...rules.values()].map(({ text }) => text)), sum.text);
  expectToDigits(add([sum, ...limits.map(([, force]) => force)].map(({ text }) => text)), net.text);
  for (const force of [...rules.values(), sum, net]) expectToDigits(byHand(`|${force.text}|`), lengthText(force));
  for (const { parts, result } of [velocity, ...(cut ? [cut] : [])]) expectToDigits(byHand(textOf(parts)), result.text);
  return { cut, velocity };
}

const SIZE = [12, 8, 12];
const neighbours = wire('near');
function flock(near, dimensions = 3) {
  const rules = {
    apart: node('separation', { neighbours, distance: 2.5, weight: 16 }),
    align: node('alignment', { neighbours }),
    gather: node('cohesion', { neighbours: wire('faded'), weight: 1.5 }),
    ring: node('cohesion', { neighbours: wire('band') }),
    wait: node('queue', { neighbours }),
    all: node('flock'),
    typed: node('formula', {
      expression: 'push = -unit(d) * exp(-length(d) / b)\nk * mean(push, length(d) <= 3) + sum(d / 9, d.x > 0)',
      d: wire('each.offset'),
      b: 1.3,
      k: 7,
    }),
    total: node('sum', { value: wire('each.relativeVelocity'), where: wire('close') }),
    mix: node('weighted-sum', { forces: wire('home', 'fall'), weight: 0.3 }),
  };
  const nodes = {
    ...rules,
    near: node('neighbours', { radius: 4, ...near }),
    faded: node('weigh-by-distance', { neighbours, falloff: 'inverse' }),
    band: node('band', { neighbours, inner: 2, outer: 3.5 }),
    each: node('each-neighbour', { neighbours }),
    close: node('less-than', { a: wire('each.distance'), b: 3 }),
    many: node('count', { where: wire('close') }),
    home: node('seek', { target: [1, 0, 2], weight: wire('many') }),
    fall: node('gravity'),
    birds: node('species', { count: 70, mass: 2.5, maxForce: 9, steering: wire(...Object.keys(rules)) }),
    hawks: node('species', { count: 30 }),
  };
  return graph(nodes, { world: { dimensions, size: SIZE, edges: 'wrap' } });
}

test.each([
  ['all round', {}, 3],
  ['with a view angle, on a plane', { viewAngle: 200 }, 2],
  ['among the nearest five of two species', { nearest: 5, viewAngle: 300, species: wire('birds', 'hawks') }, 3],
])('every printed line is true as printed, and the list is all that are near: %s', (_, near, dimensions) => {
  const document = flock(near, dimensions);
  const store = new EditorStore(library, document);
  const simulation = simulate(document);
  simulation.step(5);
  const id = 3;
  for (const name of [
    'apart',
    'align',
    'gather',
    'ring',
    'wait',
    'all',
    'typed',
    'total',
    'mix',
    'home',
    'many',
    'close',
  ]) {
    const steps = checkNode(simulation, store, id, [name]);
    // Leaving the sums out would pass too.
    if (['apart', 'align', 'gather'].includes(name))
      expect(
        steps.filter(({ lines }) => !lines[0].sum && !/ of its /.test(lines[0].remark)).map(({ title }) => title),
      ).toEqual(['Each Neighbour', 'Each Neighbour']);
    if (['mix', 'home', 'close'].includes(name)) expect(steps[0].lines[0].sum, name).toBeDefined();
    if (name === 'typed') expect(steps.filter(({ lines }) => lines[0].sum).length).toBeGreaterThan(16);
  }
  const { cut, velocity } = checkForces(ask(simulation, id));
  expect([textOf(cut.parts), textOf(velocity.parts)]).toEqual([
    expect.stringContaining(' × 9 / '),
    expect.stringMatching(/ \/ 2.5$/),
  ]);

  // Separation's list, from the positions alone.
  const { p, v } = agentsOf(simulation, 'birds')[id];
  const others = ['birds', ...(near.species ? ['hawks'] : [])].flatMap((species) =>
    agentsOf(simulation, species).map((other, index) => {
      const d = other.p.map((part, axis) => part - p[axis] - SIZE[axis] * Math.round((part - p[axis]) / SIZE[axis]));
      const length = Math.hypot(...d);
      const angle =
        (Math.acos(d.reduce((sum, part, axis) => sum + part * v[axis], 0) / length / Math.hypot(...v)) * 180) / Math.PI;
      return { name: `${species} #${index}`, d, length, angle, wraps: Math.abs(other.p[0] - p[0]) > 6 };
    }),
  );
  const within = others
    .filter(({ name, length }) => length < 4 && name !== `birds #${id}`)
    .sort((a, b) => a.length - b.length);
  const seen = within.filter(({ angle }) => angle <= (near.viewAngle ?? 360) / 2).slice(0, near.nearest);
  const [table] = ask(simulation, id, ['apart']).tables;
  const rows = printedRows(table);
  expect(within.length).toBeGreaterThan(10);
  expect(rows.map(({ agent, counts }) => [agent, counts])).toEqual(
    within.map((each) => [each.name, !seen.includes(each) ? 'unseen' : each.length < 2.5 ? 'yes' : 'no']),
  );
  within.forEach(({ d, length, angle }, index) => {
    expectToDigits(d, rows[index].d);
    expect(Math.abs(parseFloat(rows[index].angle) - angle)).toBeLessThan(0.51);
    if (rows[index].term)
      expectToDigits(
        d.map((part) => part / length ** 2),
        rows[index].term,
      );
  });
  const [header, ...copied] = tabSeparated(table)
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  expect(header.join()).toBe('agent,dx,dy,dz,distance,angle,seen,counts,term x,term y,term z');
  expect(copied.map((cells) => [cells[0], Number(cells[1])])).toEqual(
    within.map(({ name, d }) => [name, expect.closeTo(d[0], 4)]),
  );
});

test('close numbers get the digits that tell them apart, and a formula that does not hold is not filled in', () => {
  const nodes = {
    less: node('less-than', { a: 2.00001, b: 2.00002 }),
    gap: node('subtract', { a: 1000.25, b: 1000.125 }),
    none: node('divide', { a: 3, b: 0 }),
    axes: node('multiply', { a: [1, 2, 3], b: [4, 5, 6] }),
    birds: node('species', { count: 1 }),
  };
  const store = new EditorStore(library, graph(nodes));
  const simulation = simulate(graph(nodes));
  const printed = (id) => {
    const [{ sum, result, remark }] = checkNode(simulation, store, 0, [id])[0].lines;
    return sum ? `${textOf(sum)} = ${result}` : `${result} ${remark}`;
  };
  expect(['less', 'gap', 'none', 'axes'].map(printed)).toEqual([
    '2.00001 < 2.00002 = yes',
    '1000.25 − 1000.125 = 0.125',
    '0 with a = 3, b = 0',
    '(4, 10, 18) A special case applies, which the formula leaves out.',
  ]);
});

for (const file of readdirSync('graphs').filter((each) => each.endsWith('.json')))
  longTest(`every printed line is true as printed: ${file}`, () => {
    const document = parseDocument(readFileSync(`graphs/${file}`));
    const store = new EditorStore(library, document);
    const simulation = simulate(document);
    simulation.step(10);
    const finding = simulation.species.length > 0 && ask(simulation, 0);
    if (!finding) return;
    finding.tables.forEach(checkTable);
    checkForces(finding);
    const steering = Object.keys(document.nodes).filter((id) =>
      [...finding.rules.keys()].some((key) => key.split(/[./#]/)[0] === id),
    );
    for (const id of steering) checkNode(simulation, store, 0, [id]);
    simulation.dispose();
  });

test('arrows and labels stay clear of the edges and the buttons, wherever the agent is and however large the force', () => {
  const world = { dimensions: 3, size: [60, 30, 60], edges: 'wrap' };
  const area = { left: 0, top: 80, right: 420, bottom: 295 };
  const forces = [
    [1, 0, 0],
    [-0.9, 0, 0.3],
    [0, 0.8, 0.6],
    [0.1, -0.5, -0.8],
  ];
  for (const isTop of [true, false])
    for (const size of [1e-3, 5, 1e20])
      for (const x of [-10, 2, 210, 418])
        for (const y of [2, 170, 336]) {
          const lens = new Lens({ target: [0, 15, 0], span: 12, yaw: 0.5, pitch: 0.5, isTop }, 420, 338, world);
          const along = (axis) =>
            (lens.right[axis] * (x - 210) + lens.up[axis] * (169 - y)) * (lens.depthOf(0, 15, 0) / lens.scale);
          const centre = [along(0), 15 + along(1), along(2)];
          const arrows = [
            ...forces.map((force) => ({
              kind: 'rule',
              from: [0, 0, 0],
              force: force.map((part) => part * size * 1.25),
            })),
            { kind: 'net', from: [0, 0, 0], force: [size * 1e6, 0, size] },
          ];
          const placed = placeArrows({ lens, centre }, arrows, size, area).arrows;
          expect(placed).toHaveLength(5);
          expect(
            Math.max(...placed.map(({ tail, tip }) => Math.hypot(tip[0] - tail[0], tip[1] - tail[1]))),
          ).toBeGreaterThan(45);
          const labels = placeLabels(
            placed.map(({ tip }) => ({ at: tip, side: 0, width: 110 })),
            placed,
            area,
          );
          const corners = labels.flatMap((box) => [
            [box.x, box.y - LABEL_HEIGHT / 2],
            [box.x + box.width, box.y + LABEL_HEIGHT / 2],
          ]);
          const outside = ([px, py]) => !(px >= area.left && px <= area.right && py >= area.top && py <= area.bottom);
          expect([...placed.flatMap(({ tail, tip }) => [tail, tip]), ...corners].filter(outside)).toEqual([]);
          const covers = (a, b) => a !== b && Math.abs(a.x - b.x) < 110 && Math.abs(a.y - b.y) < LABEL_HEIGHT;
          expect(labels.filter((a) => labels.some((b) => covers(a, b)))).toEqual([]);
        }
});
