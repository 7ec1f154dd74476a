import { library } from '../../../nodes';
import { GraphBuild } from '../../compiler/build';
import { expand, keyOf, literalKey, outputKey, type FlatGraph } from '../../compiler/expand';
import { disconnect, removeNodes, setInput, updateNode } from '../../document/edits';
import { inputNamedBy, typesUsedBy, type Goal } from '../../document/goal';
import type { Step } from '../../document/lesson';
import { meaningOf } from '../../document/step-graphs';
import { getOwn, type Graph, type GraphDocument } from '../../document/types';
import { referencesOf, referenceTo, resolveReference } from '../../document/wires';
import { routesToSteering } from '../goal-kinds/routes';
import { editAround, givesForce, sitesIn, titleOfSite, type Site } from '../goal-kinds/sites';
import { zeroed } from '../goal-kinds/zeroed';
import { portOn } from '../goal-text';
import type { LessonRules } from '../rules';
import { remedyFor } from './remedies';

export interface WrongAnswer {
  /** Such as "Cohesion muted". */
  readonly name: string;
  readonly document: GraphDocument;
  /** What would make it fail. */
  readonly remedy: string;
  /** A wire may be one that the task can do without, so it is only worth a note if this passes. */
  readonly isDoubtful?: boolean;
}

/** The input that switches a node off at 0, by its role. A rule has a `weight`. */
const SWITCHES: Readonly<Record<string, string>> = { neighbours: 'radius', parameter: 'value' };

/**
 * A solution with each rule that its steps teach spoilt in each way that the lesson leaves open, and without each wire
 * that they add. Both graphs are judged.
 */
export function wrongAnswers(
  before: GraphDocument,
  solution: GraphDocument,
  steps: readonly Step[],
  rules: LessonRules,
): WrongAnswer[] {
  const graph = expand(solution, library);
  const build = new GraphBuild(graph);
  const counted = new Set(build.upstreamOf(build.roots()).map(({ key }) => key));
  const sites = sitesIn(solution).filter(({ key }) => counted.has(key) || counted.has(outputKey(key)));
  const taught = taughtIn(sites, before, steps);
  const seen = new Set([meaningOf(rules.judge(solution).document.nodes) + meaningOf(solution.groups)]);
  // What the lesson puts back is the solution again.
  const isNew = ({ document }: WrongAnswer): boolean => {
    const meaning = meaningOf(document.nodes) + meaningOf(document.groups);
    return !seen.has(meaning) && Boolean(seen.add(meaning));
  };
  const spoiltRules = taught.flatMap((site) => {
    const title = titleOfSite(site);
    const name = sites.some((other) => other !== site && titleOfSite(other) === title)
      ? `${title} (${site.key})`
      : title;
    const judged = (edited: GraphDocument | undefined): GraphDocument | undefined =>
      edited && rules.judge(edited).document;
    const input = SWITCHES[site.definition.role ?? ''] ?? 'weight';
    const hasSwitch = getOwn(site.definition.inputs, input) !== undefined;
    const isGiven = rules.kept.has(site.key.split('/')[0]!);
    const spoilt = {
      // Of a node that the lesson puts back, only the wires stay away.
      [isGiven ? 'unwired' : 'removed']: judged(editAround(solution, site, (around) => removeNodes(around, [site.id]))),
      muted: judged(editAround(solution, site, (around) => updateNode(around, site.id, { muted: true }))),
      // The product that zeroes it need not be in the palette.
      zeroed: hasSwitch
        ? judged(editAround(solution, site, (around) => setInput(around, site.id, input, 0)))
        : isGiven
          ? undefined
          : zeroed(solution, site),
      'wired twice': judged(wiredTwice(solution, site, graph, build)),
    };
    return Object.entries(spoilt).flatMap(([how, document]) =>
      document ? { name: `${name} ${how}`, document, remedy: remedyFor(site, how) } : [],
    );
  });
  const cut = sites.flatMap((site) => withoutEachNewWire(before, solution, site, sites));
  return [
    ...spoiltRules,
    ...cut.map((answer) => ({ ...answer, document: rules.judge(answer.document).document })),
  ].filter(isNew);
}

function withoutEachNewWire(
  before: GraphDocument,
  solution: GraphDocument,
  site: Site,
  sites: readonly Site[],
): WrongAnswer[] {
  const { id, node, group } = site;
  const graphIn = (document: GraphDocument): Graph | undefined =>
    group === undefined ? document : getOwn(document.groups, group);
  const earlier = getOwn(graphIn(before)?.nodes, id)?.inputs;
  return Object.entries(node.inputs ?? {}).flatMap(([input, entry]) =>
    referencesOf(entry).flatMap((reference, index) => {
      const from = resolveReference(graphIn(solution)!, reference);
      const source = sites.find((each) => each.id === from.node && each.group === group);
      if (!source || referencesOf(getOwn(earlier, input)).includes(reference)) return [];
      return {
        name: `no wire from ${portOn(titleOfSite(source), from.output)} to ${portOn(titleOfSite(site), input)}`,
        document: editAround(solution, site, (around) => disconnect(around, id, input, index)),
        remedy: 'If the wire matters, tighten a goal, or name the wire under a goal’s "wires" in the file.',
        isDoubtful: true,
      };
    }),
  );
}

/** Those that the steps name, or else those that they add, change or have a goal on. A step that only tunes teaches every rule. */
function taughtIn(sites: readonly Site[], before: GraphDocument, steps: readonly Step[]): Site[] {
  const open = sites.filter(
    ({ definition: { role } }) => role !== 'species' && role !== 'reroute' && role !== 'reporter',
  );
  const earlier = ({ id, group }: Site): unknown =>
    getOwn((group === undefined ? before : getOwn(before.groups, group))?.nodes, id);
  const isTuning = open.every((site) => earlier(site) !== undefined);
  const isWorkedOn = (site: Site): boolean =>
    meaningOf(earlier(site)) !== meaningOf(site.node) || (isTuning && site.group === undefined && givesForce(site));
  return open.filter((site) =>
    steps.some(({ teaches, goals = [] }) =>
      teaches
        ? teaches.includes(site.id) || teaches.includes(site.node.type)
        : isWorkedOn(site) || goals.some((goal) => isAbout(goal, site)),
    ),
  );
}

function isAbout(goal: Goal, { id, node }: Site): boolean {
  if ('uses' in goal) return typesUsedBy(goal).includes(node.type);
  if (!('input' in goal)) return false;
  return goal.type === undefined ? inputNamedBy(goal).node === id : goal.type === node.type;
}

/** With one more wire from a force to the steering that it already reaches. */
function wiredTwice(
  solution: GraphDocument,
  site: Site,
  graph: FlatGraph,
  build: GraphBuild,
): GraphDocument | undefined {
  const [output] = Object.keys(site.definition.outputs);
  if (site.group !== undefined || output === undefined) return undefined;
  const from = graph.nodes.has(outputKey(site.key)) ? outputKey(site.key) : site.key;
  const facts = build.facts().get(literalKey(from, output));
  if (facts?.type !== 'vec3' || facts.rate === 'neighbour' || facts.rate === 'sample') return undefined;
  const species = Object.keys(solution.nodes).find((id) => {
    const node = graph.nodes.get(keyOf([id]));
    return node?.primitive?.role === 'species' && routesToSteering(graph, node)(site.key) > 0;
  });
  if (species === undefined) return undefined;
  const wires = referencesOf(getOwn(solution.nodes[species]!.inputs, 'steering'));
  return setInput(solution, species, 'steering', { from: [...wires, referenceTo({ node: site.id, output })] });
}
