import { expect, test } from 'vitest';
import { ALARM_COLOUR, GuideStrokes } from '../../../src/features/routes/strokes';
import { PLANNERS } from '../../../nodes/shared/routes/overlays';
import { readRouteProgress } from '../../../src/features/routes/progress';
import { distance, graph, node, simulate, wire } from '../../support/graphs';
import { crossesLine } from '../../support/routes';

const WALL = [[0, -6], [0, 6]]; // prettier-ignore
const NOTHING = { map: false, routes: false, goals: false, sight: false };

test.each(['roadmap', 'grid-planner'])("the %s's overlay leads from each agent round the wall to its goal", (type) => {
  const nodes = {
    wall: node('wall', { line: WALL }),
    rock: node('column', { base: [-8, 0, 7], radius: 2 }),
    open: node('goal', { position: [9, 0, 0] }),
    barred: node('goal', { position: [-8, 0, 7] }),
    plan: node(type, { goals: wire('open', 'barred'), obstacles: wire('wall', 'rock') }),
    flock: node('species', { steering: wire('plan') }),
  };
  const document = graph(nodes, { world: { dimensions: 2, size: [24, 5, 24], edges: 'bounce' } });
  const simulation = simulate(document, undefined, { flock: [{ p: [-9, 0, 0] }, { p: [-9, 0, -4] }] });
  simulation.step(2);
  const planners = PLANNERS.in(simulation.scene().scenery);
  const { travellers, stranded } = readRouteProgress(planners, simulation.species, [simulation.table(0)]);
  const strokesOf = (draw) => {
    const guides = new GuideStrokes(simulation.scene(), 'dark');
    draw(guides);
    return guides.strokes;
  };
  const shown = (parts) => strokesOf((guides) => guides.travellers(travellers, { ...NOTHING, ...parts }));
  const isAt = (point) => (stroke) => distance(stroke.to, point) < 0.5;

  const alarms = shown({}).filter(({ colour }) => colour === ALARM_COLOUR);
  expect([stranded, alarms.some(isAt([-9, 0, -4])), alarms.some(isAt([-8, 0, 7]))]).toEqual([1, true, true]);
  expect([shown({}).some(isAt([9, 0, 0])), shown({ goals: true }).some(isAt([9, 0, 0]))]).toEqual([false, true]);

  const lines = shown({ routes: true, sight: true }).filter(({ from, to }) => from !== to);
  let end = [-9, 0, 0];
  for (const _ of lines) end = lines.find(({ from }) => distance(from, end) < 0.1).to;
  expect(distance(end, [9, 0, 0])).toBeLessThan(0.5);

  const map = strokesOf((guides) => guides.map(planners[0]));
  expect(map.length).toBeGreaterThan(8);
  expect([...lines, ...map].filter(({ from, to }) => crossesLine(from, to, WALL))).toEqual([]);
});
