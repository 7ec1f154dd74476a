import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { markupOf } from '../../../src/figures/markup';
import { gatherFindings, usualSteps } from '../../../src/report/findings';
import { drawGraph } from '../../../src/report/graph-picture';
import { shownGraphs } from '../../../src/report/inputs';
import { GraphNames } from '../../../src/report/names';
import { reportPage } from '../../../src/report/page';
import { histogramFigure } from '../../../src/report/run-figures';
import { recordRun } from '../../../src/study/record-run';
import { SweepResults } from '../../../src/study/sweep-results';
import StudyTasks from '../../../src/study/tasks';
import { WorkerHandle } from '../../../src/threads/worker-handle';
import { WorkerPool } from '../../../src/threads/worker-pool';
import { agentsOf, polarisation, simulate } from '../../support/graphs';
import { IS_LONG } from '../../support/long';

const from = (source) => ({ from: source });
const GRAPH = {
  flockwright: 1,
  title: '<script>alert(1)</script>',
  seed: 7,
  nodes: {
    near: { type: 'neighbours', inputs: { radius: 12.345678 } },
    each: { type: 'each-neighbour', inputs: { neighbours: from('near') } },
    mean: { type: 'mean', inputs: { value: from('each.offset') } },
    pull: { type: 'multiply', title: 'My pull', inputs: { a: from('mean'), b: 3 } },
    self: { type: 'self' },
    drag: { type: 'formula', inputs: { expression: '-k * v / 2', k: 0.25, v: from('self.velocity') } },
    align: { type: 'alignment', inputs: { neighbours: from('near') } },
    speeds: { type: 'histogram', inputs: { value: from('self.velocity'), name: 'pace', species: from('birds') } },
    birds: { type: 'species', inputs: { count: 20, steering: from(['pull', 'drag', 'align']) } },
  },
};
const SWEEP = { vary: [{ input: 'near.radius', values: [2, 9] }], steps: 5, seeds: 1 };
const LESSON = {
  steps: [
    { title: 'Look', question: 'Why?', goals: [{ measure: 'agents', over: 19, seconds: 0.1 }] },
    { question: 'And then?', goals: [{ measure: 'agents', over: 20, seconds: 0.1 }] },
  ],
};

const pool = () => new WorkerPool(() => new WorkerHandle(Promise.resolve(new StudyTasks()), () => {}), 1);
const textOf = (html) => html.replace(/<style>.*?<\/style>|<[^>]*>/gs, ' ').replace(/\s+/g, ' ');

test('a report has the formulas, values, answers, goals and charts of a run from the start, all as text', async () => {
  const progress = { name: 'Ada & <i>Co', answers: { 1: '<img src=x>\u0007' } };
  const document = { ...GRAPH, sweep: SWEEP, lesson: LESSON, progress };
  const findings = await gatherFindings(document, { steps: 23, hasSweep: true }, pool());
  const html = reportPage(findings, 'https://example.org/#graph=1');
  const simulation = simulate(GRAPH);
  simulation.step(23);
  const order = polarisation(agentsOf(simulation));
  for (const text of [
    'Ada &amp; &lt;i&gt;Co',
    'Seed 7 Time step 0.02 s World 60 × 30 × 60 m in 3D',
    'Why? &lt;img src=x&gt;� Met Agents over 19',
    'And then? Not answered. Missed Agents over 20',
    'mean(offset) * 3',
    'Max force 0 N (0 means no limit)',
    'Nearest 0 (0 keeps all)',
    '-k * v / 2 where k is 0.25; v is Self › Velocity',
    'weight × (mean of vⱼ − v)',
    'Radius 12.345678 m',
    `Birds ${Number(order.toPrecision(3))} `,
    'Histogram of pace',
    'Polarisation against Neighbours: Radius',
    'Neighbours: Radius (m)',
  ])
    expect(textOf(html)).toContain(text);
  expect(html).toContain('<mfrac>');
  expect(html).not.toMatch(/<(script|img|i|link)\b/);
  // The link would otherwise pass the student's name and answers on.
  expect(findings.graph).toEqual({ ...GRAPH, sweep: SWEEP });

  const [, data] = /application\/json;base64,([^"]*)/.exec(reportPage(findings, undefined));
  expect(JSON.parse(Buffer.from(data, 'base64'))).toEqual(findings.graph);
});

test('a report takes kept results only if they are whole and of this graph and set-up', async () => {
  const document = { ...GRAPH, sweep: SWEEP };
  const keptOf = (graph, sweep, count) => {
    const kept = SweepResults.planned(graph, sweep);
    for (const run of kept.runs.slice(0, count)) kept.add(run, new Map([['agents', -1]]));
    return kept;
  };
  const found = [];
  for (const kept of [
    keptOf(document, SWEEP, 2),
    keptOf(document, SWEEP, 1),
    keptOf(document, { ...SWEEP, steps: 6 }, 2),
    keptOf({ ...document, timeStep: 0.01 }, SWEEP, 2),
  ]) {
    const { sweep } = await gatherFindings(document, { steps: 1, hasSweep: true, kept }, pool());
    found.push(sweep.valueOf(sweep.runs[0], 'agents'));
  }
  expect(found).toEqual([-1, 20, 20, 20]);
});

test('a histogram’s figure has the true counts of its last and first readings', () => {
  const { readings } = recordRun(GRAPH, 12);
  const { series } = histogramFigure([{ readings }], 'pace', new GraphNames(GRAPH));
  expect(readings.map(({ steps }) => steps)).toEqual([0, 5, 10, 12]);
  expect(series.map(({ label, counts }) => [label.split(',')[0], counts.reduce((a, b) => a + b)])).toEqual([
    ['Birds at 0.24 s', 20],
    ['Birds at 0.1 s', 20],
  ]);
});

test('every node of an example is drawn once, on sheets whose text prints at 7 points or more', () => {
  const files = IS_LONG ? readdirSync('graphs').filter((name) => name.endsWith('.json')) : ['double-bridge.json'];
  for (const file of files)
    for (const graph of shownGraphs(new GraphNames(JSON.parse(readFileSync(`graphs/${file}`, 'utf8'))))) {
      const { pictures } = drawGraph(graph);
      const svg = pictures.map(({ element }) => markupOf(element)).join('');
      expect(svg.match(/fill-opacity/g), file).toHaveLength(graph.nodes.length);
      const smallest = Math.min(...[...svg.matchAll(/font-size="(.*?)"/g)].map(([, size]) => +size));
      // A page is 178 mm, or 673 px, between its margins, and a pixel is three quarters of a point.
      for (const { width } of pictures) expect(smallest * Math.min(1, 673 / width) * 0.75, file).toBeGreaterThan(6.9);
    }
});

test('a report’s run covers both the sweep and the goals', () => {
  const lesson = { steps: [{ goals: [{ measure: 'agents', over: 1, seconds: 6 }] }] };
  const stepsOf = (steps) => usualSteps({ ...GRAPH, lesson, sweep: { ...SWEEP, steps } });
  expect([stepsOf(5), stepsOf(400), usualSteps({ ...GRAPH, sweep: SWEEP })]).toEqual([300, 400, 5]);
});
