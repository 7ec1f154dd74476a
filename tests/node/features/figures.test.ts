import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { drawFigure, svgFileOf } from '../../../src/figures/figure';
import { scaleOver } from '../../../src/figures/scale';

const svgOf = (figure) => svgFileOf(drawFigure(figure));
const textsIn = (svg) => [...svg.matchAll(/<text x="([^"]*)" y="([^"]*)"[^>]*>([^<]*)/g)];
const wordsOf = (svg) => textsIn(svg).map(([, , , text]) => text);
const lines = (ys, rest = {}) => ({
  kind: 'lines',
  title: 'Speed',
  x: 'Time (s)',
  y: 'Speed (m/s)',
  series: [{ label: 'Birds', colour: '#1668d6', points: ys.map((y, x) => ({ x, y })) }],
  ...rest,
});
const heatMap = (columns, values) => ({
  kind: 'heat-map',
  title: 'Order',
  across: { name: 'Radius (m)', labels: Array.from({ length: columns }, (_, at) => `c${at}`) },
  down: { name: 'Weight', labels: Array.from({ length: values.length / columns }, (_, at) => `r${at}`) },
  scale: 'Polarisation',
  cells: values.map((value) => ({ value, text: `=${value}` })),
});
/** The corners of the first line, as [x, y]. */
const cornersOf = (svg) =>
  [.../<path d="([^"]*)" stroke-width="1.6"/.exec(svg)[1].matchAll(/[ML](\S+) ([\d.-]+)/g)].map(([, x, y]) => [+x, +y]);

test('a line runs through the places that the axes name, with gaps where nothing was measured', () => {
  const svg = svgOf(lines([0, 40, NaN, 100, 20]));
  expect(wordsOf(svg)).toEqual(expect.arrayContaining(['Speed', 'Time (s)', 'Speed (m/s)', 'Birds']));
  const ticks = textsIn(svg).filter(([whole]) => whole.includes('"end"'));
  const heightOf = (text) => +ticks.find((tick) => tick[3] === text)[2];
  const corners = cornersOf(svg);
  expect(corners.map(([, y]) => y - corners[0][1])).toEqual(
    ['0', '40', '100', '20'].map((text) => expect.closeTo(heightOf(text) - heightOf('0'), 1)),
  );
  expect(svg).toMatch(/d="M[^ML"]+L[^ML"]+M[^ML"]+L[^ML"]+" stroke-width="1.6"/);
});

test('an hour of readings makes a small file that keeps a peak of one reading', () => {
  const svg = svgOf(lines(Array.from({ length: 36_000 }, (_, at) => (at === 12_345 ? 100 : Math.sin(at)))));
  const heights = cornersOf(svg).map(([, y]) => y);
  expect(svg.length).toBeLessThan(50_000);
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(200);
});

describe.each([
  ['none', []],
  ['no numbers', [NaN, Infinity]],
  ['one', [3]],
  ['zeros', [0, 0]],
  ['a constant', [-7, -7]],
  ['a last digit', [1, 1 + 2e-16]],
  ['huge', [-1.7e308, 1.7e308]],
  ['tiny', [1e-320, 3e-320]],
  ['far from zero', [1e9, 1e9 + 3]],
])('values that are %s', (_, values) => {
  test('give every kind of figure only finite numbers', () => {
    const bins = { label: 'Birds', colour: '#1668d6', ends: [values[0], values.at(-1)], counts: [1, 2] };
    const map = { kind: 'map', title: 'Grass', x: 'x', y: 'z', scale: 'Grass', size: [60, 2], columns: 1 };
    for (const figure of [
      lines(values),
      heatMap(1, values),
      { ...lines([]), kind: 'histogram', series: [bins] },
      { ...map, values: [0, ...values] },
    ])
      expect(svgOf(figure).replace(/base64,[^"]*|>=[^<]*/g, '')).not.toMatch(/NaN|Infinity|undefined/);
  });
});

test('ticks are round, differ in their text, and take the values in', () => {
  const ticksOver = (...ends) => scaleOver(ends, { gaps: 5 }).ticks.map(({ text }) => text);
  expect([ticksOver(-0.3, 0.11), ticksOver(2e7, 6e7), ticksOver(5, 5)].map(String)).toEqual([
    '−0.3,−0.2,−0.1,0,0.1,0.2',
    '2e7,3e7,4e7,5e7,6e7',
    '0,1,2,3,4,5',
  ]);
});

test('text stays text, and a long name is wrapped whole', () => {
  const svg = svgOf(lines([1, 2], { title: '</text><script>a("&")\u0000\u001b\ud800\u202e]]>' }));
  expect(wordsOf(svg)[0]).toBe('&lt;/text&gt;&lt;script&gt;a(&quot;&amp;&quot;)����]]&gt;');
  expect(svg).not.toMatch(/<script|(?!\n)\p{Cc}/u);
  const title = 'W'.repeat(200);
  const parts = wordsOf(svgOf(lines([1, 2], { title }))).filter((text) => text.startsWith('W'));
  // In bold Helvetica of 15 px, a W is 14.2 px wide.
  expect([parts.join(''), parts.every(({ length }) => length * 14.2 < 616)]).toEqual([title, true]);
});

test('a heat map has every cell, darker for more, and a map has its rows from the top', () => {
  const svg = svgOf(heatMap(4, [0, 1, 2, 3, 4, 5, 6, 7]));
  expect(wordsOf(svg).filter((text) => /^[=cr]\d/.test(text))).toHaveLength(8 + 4 + 2);
  const greens = [...svg.matchAll(/<rect x[^>]* fill="#..(..)/g)].map(([, green]) => parseInt(green, 16));
  expect(greens).toEqual([...new Set(greens)].sort((a, b) => b - a));
  expect(greens).toHaveLength(8);

  const map = { kind: 'map', title: 'Grass', x: 'x', y: 'z', scale: 'Grass', size: [4, 4], columns: 2 };
  const [, data] = /base64,([^"]*)/.exec(svgOf({ ...map, values: [0, 9, 0, 0] }));
  const { width, data: shades, palette } = decode(Buffer.from(data, 'base64'));
  const corners = [0, width - 1, shades.length - width, shades.length - 1];
  expect(corners.map((at) => palette[shades[at]][1] < 100)).toEqual([false, true, false, false]);
});
