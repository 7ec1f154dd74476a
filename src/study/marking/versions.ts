import { library } from '../../../nodes';
import { definitionsFor } from '../../compiler/definitions';
import { orElse, quote } from '../../document/problems';
import { meaningOf } from '../../document/step-graphs';
import { getOwn, settingsOf, type GraphDocument } from '../../document/types';
import { Wiring } from '../plain-form/wiring';

const MOST_NAMED = 8;
const LONGEST_VALUE = 40;

/** How a student's starting graph differs from the lecturer's, in words, by what differs. Layout is no difference. */
export function differencesOf(theirs: GraphDocument, ours: GraphDocument): Map<string, string> {
  const found = new Map<string, string>();
  const compare = (what: string, there: string, here: string): void => {
    const isShort = [there, here].every((text) => text !== '' && text.length <= LONGEST_VALUE);
    if (there !== here) found.set(what, isShort ? `${what} was ${there}, not ${here}` : `${what} differed`);
  };
  const [settings, ourSettings] = [settingsOf(theirs), settingsOf(ours)];
  compare('the seed', String(settings.seed), String(ourSettings.seed));
  compare('the time step', String(settings.timeStep), String(ourSettings.timeStep));
  compare('the world', JSON.stringify(settings.world), JSON.stringify(ourSettings.world));

  const [wiring, ourWiring] = [wiringOf(theirs), wiringOf(ours)];
  for (const id of Object.keys({ ...ours.nodes, ...theirs.nodes })) {
    const [node, ourNode] = [getOwn(theirs.nodes, id), getOwn(ours.nodes, id)];
    const name = (ourNode ?? node)!.title ?? id;
    if (!node || !ourNode) {
      found.set(id, `it had ${node ? '' : 'no '}${name}`);
    } else if (node.type !== ourNode.type) {
      compare(name, node.type, ourNode.type);
    } else {
      compare(name, node.muted ? 'muted' : 'on', ourNode.muted ? 'muted' : 'on');
      for (const input of wiring.inputsOf(id, ourNode))
        compare(`${name}.${input}`, textAt(wiring, id, input), textAt(ourWiring, id, input));
    }
  }
  for (const [name, group] of Object.entries(ours.groups ?? {})) {
    const other = getOwn(theirs.groups, name);
    if (other && meaningOf(other.nodes) !== meaningOf(group.nodes))
      found.set(`group ${name}`, `the group ${quote(name)} differed`);
  }
  return found;
}

/** A slider counts as itself, so that a change to it is named once. */
function wiringOf(document: GraphDocument): Wiring {
  const definitions = orElse(
    () => definitionsFor(document, library),
    () => library,
  );
  return new Wiring(document, definitions, () => true);
}

function textAt(wiring: Wiring, id: string, input: string): string {
  return wiring
    .feedsOf(id, input)
    .map(({ key }) => key)
    .join(' and ');
}

export function describeVersion(differences: readonly string[]): string {
  const more = differences.length > MOST_NAMED ? `; and ${differences.length - MOST_NAMED} more` : '';
  return (
    `It started from another version of the lesson, by its own account: ${differences.slice(0, MOST_NAMED).join('; ')}${more}. ` +
    'This version was used. If you gave out the other, mark it again with your own file of that one as the lesson.'
  );
}
