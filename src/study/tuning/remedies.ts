// What to do about a wish that was not met.
import { settingsOf } from '../../document/types';
import { MOST_FREE, type Free } from './free-values';
import { traitColumn, type Trait } from './looks';
import { offersIn } from './offered';
import { liveSpecies, seesOtherSpecies } from './rules';
import type { Answer } from './search';
import type { Tuning } from './tuning';

const MOST_MORE = 5;

/** The values that were not free, and are the likeliest to help. */
export function moreToFree({ document, request, free }: Tuning): Free[] {
  const isFree = (input: string): boolean => free.some(({ place }) => `${place.node}.${place.input}` === input);
  return offersIn(document, request)
    .filter(({ input, isPromising }) => isPromising && !isFree(input))
    .slice(0, Math.min(MOST_MORE, MOST_FREE - free.length));
}

export function remediesFor(tuning: Tuning, { verdict }: Answer, listOf: (inputs: string[]) => string): string[] {
  const missed = (trait: Trait): number | undefined =>
    verdict.findings.find(({ aim, isMet }) => !isMet && aim.measure === traitColumn(trait))?.mean;
  const cause = causeOf(tuning, missed);
  const more = verdict.isMet && !cause ? [] : moreToFree(tuning).map(({ input }) => input);
  return [...(cause ? [cause] : []), ...(more.length > 0 ? [`It may help to let ${listOf(more)} move too.`] : [])];
}

/** The first that applies, since each one makes those after it moot. */
function causeOf(
  { sighted, request: { look } }: Tuning,
  missed: (trait: Trait) => number | undefined,
): string | undefined {
  const misses = (trait: Trait): boolean => missed(trait) !== undefined;
  if (Number.isNaN(missed('spacing') ?? missed('pace') ?? 0)) return 'A look needs a species of at least three agents.';
  if (misses('counterflow'))
    return 'There are no two streams. Make two Species, and give each a Match Velocity or a goal that leads against the other.';
  if (misses('pace')) return 'They come to rest. Give the Species a min speed, or add Wander.';
  if (misses('passing'))
    return 'The streams do not run through each other. Make the world wrap, so that they keep meeting, or make it narrower.';
  if (misses('laneOrder'))
    return liveSpecies(sighted).length > 1 && !seesOtherSpecies(sighted)
      ? 'The species do not see each other. Give each a Separation whose Neighbours node has both Species wired into it.'
      : 'The streams stay mixed. Lanes form where they must step aside, so use more steps, more agents or a narrower world.';
  if (look === 'milling-ring' && (misses('milling') || misses('polarisation')))
    return 'They do not keep circling one centre. A ring needs a Cohesion that sees across it, and an Alignment node that sees only the nearest few.';
  if (misses('localOrder'))
    return 'They do not head one way in close company. That needs Alignment, a Cohesion that gathers them, and little Wander.';
  if (misses('spacing'))
    return 'Their spacing is wrong for their size. Separation widens it and Cohesion narrows it, so both are needed.';
  if (misses('together') || misses('extent')) {
    const narrower = settingsOf(sighted).world.edges === 'open' ? '' : ', make the world smaller';
    return `They ${misses('together') ? 'stay in several groups' : 'fill the world'}. To gather them, use more steps${narrower}, or add a Seek that draws them to one place.`;
  }
  if (look === 'loose-swarm' && (misses('polarisation') || misses('milling')))
    return 'They keep falling into step. Add Wander, or take away what leads them all one way.';
  return undefined;
}
