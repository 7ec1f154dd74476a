import { holdsMesh } from '../sdk/ports';
import { literalKey } from '../compiler/expand';
import { formatCount } from '../document/limits';
import { describeProblem, warning, type Problem } from '../document/problems';
import { isRecord, type GraphDocument } from '../document/types';
import type { BoundGraph } from './bound-graph';
import { listingWarnings } from './listing';

const MOST_WARNINGS = 200;
/** In m/s: a world is too large once its positions cannot show a speed that is plain to the eye. */
const LEAST_SPEED = 0.05;
/** The bits after the point in a 32-bit float. */
const PRECISION = 23;
/** What acts only where it lies. A target outside the world still draws agents that way. */
const BODIES = ['obstacle', 'feature', 'region', 'zone', 'spawn'];

/** What in a graph has no effect, or less than it seems to, with its values as they are now. */
export function adviceFor(bound: BoundGraph): Problem[] {
  const { resources, compiled } = bound;
  const { problems, idleValues, checks } = compiled.review;
  const changed = idleValues.filter(({ key, spec, isLacking }) => {
    const written = JSON.stringify(resources.literal(key));
    if (isLacking) return written === JSON.stringify(spec.default);
    return spec.isEssential || (written !== JSON.stringify(spec.default) && written !== JSON.stringify(spec.starter));
  });
  const all = [
    ...coarseSteps(bound),
    ...bound.graph.advice,
    ...problems.filter((problem) => !isLeftToStudent(problem, bound.document)),
    ...pointsOutside(bound),
    ...compiled.plan.species.flatMap((plan) =>
      listingWarnings(plan, compiled.plan.origins[plan.origin]!.path, resources),
    ),
    ...changed.map(({ problem }) => problem),
    ...checks.flatMap((check) => check.judge(resources.resolve(check.values) as never) ?? []),
  ];
  const distinct = [...new Map(all.map((problem) => [describeProblem(problem), problem])).values()];
  const more = distinct.splice(MOST_WARNINGS).length;
  return more > 0 ? [...distinct, warning('limit', `${formatCount(more)} more warnings are not listed.`)] : distinct;
}

/** A lesson lays some nodes out for the student to wire. */
function isLeftToStudent({ code, path = [] }: Problem, document: GraphDocument): boolean {
  if (code !== 'unused' || document.lesson === undefined) return false;
  // Not through `readProgress`, which would bring the readers of lessons into every game.
  const { start = document } = isRecord(document.progress) ? document.progress : {};
  return isRecord(start) && isRecord(start.nodes) && Object.hasOwn(start.nodes, path[0]!);
}

function pointsOutside({ graph, resources, species }: BoundGraph): Problem[] {
  const { size, edges } = graph.settings.world;
  if (edges === 'open') return [];
  const hasFliers = species.some(({ look }) => !look.grounded);
  return [...graph.nodes.values()].flatMap(({ key, path, inputs, outputs }) => {
    const written = (input: string): number[] => [resources.literal(literalKey(key, input)) ?? []].flat(2) as number[];
    return Object.entries(inputs).flatMap(([input, { type, isPlace, isVisited }]) => {
      const numbers = isPlace ? written(input) : [];
      const stride = type === 'outline' ? 2 : 3;
      const [xs, ys, zs] = [0, 1, stride - 1].map((axis) => numbers.filter((_, at) => at % stride === axis));
      const fault = (message: string): Problem[] => [
        warning('bad-value', `${message} Move it in, or make the world larger.`, { path, input }),
      ];
      if (isVisited) {
        const isTooHigh = (y: number): boolean => hasFliers && type === 'points' && y > size[1];
        const at = xs!.findIndex(
          (x, point) => Math.abs(x) > size[0] / 2 || Math.abs(zs![point]!) > size[2] / 2 || isTooHigh(ys![point]!),
        );
        return at < 0
          ? []
          : fault(`${type === 'points' ? `Point ${at + 1}` : 'This'} lies outside the world, where nobody can go.`);
      }
      if (numbers.length === 0 || holdsMesh(inputs) || !BODIES.includes(Object.values(outputs)[0]!)) return [];
      // It reaches no further from its points than all its lengths together, and any distance if one is wired.
      const lengths = Object.keys(inputs)
        .filter((name) => inputs[name]!.unit === 'm' && !inputs[name]!.isPlace)
        .map(written);
      const reach = lengths.reduce((sum, each) => sum + (each.length > 0 ? Math.hypot(...each) : Infinity), 0);
      const isClear = (along: number[], side: number): boolean =>
        [1, -1].some((sign) => along.every((at) => at * sign > side / 2 + reach));
      return isClear(xs!, size[0]) || isClear(zs!, size[2]) ? fault('This lies wholly outside the world.') : [];
    });
  });
}

/** Far from the middle, a step of less than half the gap between two floats is rounded away. */
function coarseSteps(bound: BoundGraph): Problem[] {
  const { timeStep } = bound.graph.settings;
  const farthest = farthestPlace(bound);
  const lost = 2 ** (Math.floor(Math.log2(farthest)) - PRECISION - 1) / timeStep;
  if (lost <= LEAST_SPEED) return [];
  const message =
    `The world is too large for steps of ${timeStep} s. At ${formatCount(Math.round(farthest))} m from its middle, any ` +
    `speed under ${+lost.toPrecision(2)} m/s along an axis is lost in rounding. Make it smaller, or the time step longer.`;
  return bound.species.map(({ plan }) =>
    warning('precision', message, { path: bound.compiled.plan.origins[plan.origin]!.path }),
  );
}

/** An open world has no edge, so the places that its nodes name count too. */
function farthestPlace({ graph, resources }: BoundGraph): number {
  const { size, edges, dimensions } = graph.settings.world;
  let farthest = Math.max(size[0] / 2, dimensions === 3 ? size[1] : 0, size[2] / 2);
  if (edges !== 'open') return farthest;
  for (const { key, inputs } of graph.nodes.values())
    for (const [name, { isPlace }] of Object.entries(inputs)) {
      const place = isPlace && !holdsMesh(inputs) ? resources.literal(literalKey(key, name)) : undefined;
      if (!Array.isArray(place)) continue;
      for (const metres of place.flat() as number[]) farthest = Math.max(farthest, Math.abs(metres));
    }
  return farthest;
}
