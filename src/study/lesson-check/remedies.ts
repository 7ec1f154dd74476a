import { library } from '../../../nodes';
import { givesForce, type Site } from '../goal-kinds/sites';

export const REMEDIES = {
  misses: 'Loosen that goal, or try the lesson again until it is met. The goals of all steps must hold on one graph.',
  cannotRun:
    'Mend that in a try as a student, or choose another hand-in. The palette must offer each node that it needs.',
  nothingToDo:
    'Tighten a goal, add one that only this step’s work meets, or take that work out of the graph before it.',
  alreadyMet: 'Tighten it, unless it is there to keep what already holds.',
  notInSolution: 'Add that node to the solution, or take it out of the step’s "teaches" in the file.',
  putBack: 'If students are meant to make them, allow them under “Palette and rules”.',
  openPalette: 'Under “Palette and rules”, switch on “Offer only some nodes”.',
} as const;

/** The goal that fails a solution in which this node was spoilt in this way. */
export function remedyFor(site: Site, how: string): string {
  const { title } = site.definition;
  // No goal names a group of the lecturer's own.
  if (!library.has(site.node.type))
    return 'Add a “The force of” goal, or tighten a measure until this answer misses it.';
  if (how === 'wired twice') return `Add a “Uses the node” goal for ${title}, with “Wired in only once”.`;
  const uses = `Add a “Uses the node” goal for ${title}`;
  if (how === 'zeroed' && givesForce(site)) return `${uses}, or an “An input of” goal that keeps its weight above 0.`;
  return `${uses}, or tighten a measure until it cannot be met without that node.`;
}
