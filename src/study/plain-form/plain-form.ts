import { library } from '../../../nodes';
import { checkExpansion, definitionsFor, type Definitions } from '../../compiler/definitions';
import { mapNodes, putNode, removeNodes, rewire, unusedName, updateNode } from '../../document/edits';
import { isBoundary } from '../../document/fragments';
import { withoutAbandonedGroups } from '../../document/grouping';
import { orElse } from '../../document/problems';
import { getOwn, groupNameOf, groupOf } from '../../document/types';
import type { Graph, GraphDocument, GraphNode, Group } from '../../document/types';
import { dissolveGroup } from '../../document/ungroup';
import { upstream } from '../../document/upstream';
import { referenceTo, resolveReference } from '../../document/wires';
import { collapseToFormulas } from '../../maths/collapse';
import { expressionOf, FORMULA, type Surroundings } from '../../maths/conversion';
import { expandFormula } from '../../maths/expand';
import { isMathsType } from '../../maths/maths';
import { adaptedTo, isGroup, type GroupDefinition } from '../../sdk/node';
import { folded, Pattern } from './fold';
import { jointOrigin, mapGraphs, originOf, traced, withOrigin } from './origins';
import { renamed, Wiring } from './wiring';

/** What the plain form needs to know of a lesson. */
export interface Terms {
  readonly start: GraphDocument;
  readonly isAllowed: (type: string) => boolean;
  readonly setsTask: (type: string) => boolean;
  /** The nodes that set the task. */
  readonly kept: ReadonlySet<string>;
  /** The lecturer's groups that the student's document has in another form. */
  readonly changedGroups: ReadonlySet<string>;
  /** The types that a goal asks for by name. */
  readonly asked: ReadonlySet<string>;
}

/**
 * A student's graph in the lesson's own words, with the same behaviour: their groups opened out, each rule that they
 * opened up as one node again, and maths as nodes or as a formula, whichever the lesson speaks of. Each node is traced.
 */
export function plainForm(work: GraphDocument, terms: Terms): GraphDocument {
  const own = traced(work);
  // A graph that cannot be expanded is left for the compiler to refuse.
  return orElse(
    () => {
      checkExpansion(own, definitionsFor(own, library));
      return new Rewriter(own, terms).document();
    },
    () => own,
  );
}

/** The built-in rule that Make editable copied a group from. */
function ruleCopiedAs(name: string): GroupDefinition | undefined {
  const definition = library.get(name) ?? library.get(name.replace(/-\d+$/, ''));
  return definition && isGroup(definition) ? definition : undefined;
}

/** Makes a group's node one of the rule that the group is a copy of. A port that was renamed is known by its place. */
export function asRule<G extends Graph>(graph: G, id: string, copy: Group, rule: GroupDefinition): G {
  const nameOf = (side: 'inputs' | 'outputs', name: string): string | undefined => {
    if (Object.hasOwn(rule[side], name)) return name;
    const former = Object.keys(rule[side])[copy[side].findIndex((port) => port.name === name)];
    return copy[side].some((port) => port.name === former) ? undefined : former;
  };
  const inputs = Object.entries(graph.nodes[id]!.inputs ?? {}).flatMap(([name, entry]) => {
    const input = nameOf('inputs', name);
    return input === undefined ? [] : [[input, entry]];
  });
  const redirect = (reference: string): string | undefined => {
    const { node, output } = resolveReference(graph, reference);
    if (node !== id || output === undefined) return reference;
    const name = nameOf('outputs', output);
    return name && referenceTo({ node, output: name });
  };
  const retyped = updateNode(graph, id, { type: rule.type, inputs: Object.fromEntries(inputs) });
  return mapNodes(retyped, (node) => rewire(node, redirect));
}

class Rewriter {
  private readonly given: Definitions;
  private readonly definitions: Definitions;
  /** The rules to look for among loose nodes, the largest first. */
  private readonly patterns: readonly Pattern[];
  /** The types inside the rules that a student may use, and inside those. */
  private readonly inner: ReadonlySet<string>;
  private readonly givenFormulas: ReadonlySet<string>;

  constructor(
    private readonly work: GraphDocument,
    private readonly terms: Terms,
  ) {
    const { start, isAllowed, kept } = terms;
    this.given = definitionsFor(start, library);
    this.definitions = new Map([...this.given, ...definitionsFor(work, library)]);
    const types = new Set([
      ...[...this.given.keys()].filter(isAllowed),
      ...[...kept].map((id) => start.nodes[id]!.type),
    ]);
    const rules: GroupDefinition[] = [];
    for (const type of types) {
      const rule = this.given.get(type);
      if (!rule || !isGroup(rule)) continue;
      for (const node of Object.values(rule.nodes)) types.add(node.type);
      // Where the student has worked on a group, its name no longer means what was given.
      const isAsGiven = groupNameOf(rule) === undefined || !groupOf(work, rule) || !isAllowed(type);
      const isWorthIt =
        terms.asked.has(type) || !isAllowed(type) || !Object.values(rule.nodes).every((node) => isAllowed(node.type));
      if (isAsGiven && isWorthIt) rules.push(rule);
    }
    this.inner = types;
    const sizeOf = ({ nodes }: Graph): number => Object.keys(nodes).length;
    this.patterns = rules.sort((a, b) => sizeOf(b) - sizeOf(a)).map((rule) => new Pattern(rule, this.given));
    const nodes = [start, ...Object.values(start.groups ?? {})].flatMap((graph) => Object.values(graph.nodes));
    this.givenFormulas = new Set(nodes.filter(({ type }) => type === FORMULA).map(expressionOf));
  }

  document(): GraphDocument {
    const { start } = this.terms;
    const plain = mapGraphs(this.work, <G extends Graph>(graph: G, group: string | undefined): G => {
      const original = group === undefined ? start : getOwn(start.groups, group);
      const isOwn = (id: string, { type }: GraphNode): boolean => getOwn(original?.nodes, id)?.type !== type;
      const isOpaque = (id: string): boolean => group === undefined && this.terms.kept.has(id);
      const { nodes } = this.asFormulas(this.rewritten(graph, { isOwn, isOpaque, isOpen: () => true }), isOwn);
      return { ...graph, nodes };
    });
    return withoutAbandonedGroups(this.work, plain, (name) => getOwn(start.groups, name) !== undefined);
  }

  private rewritten(graph: Graph, scope: Scope): Graph {
    let result = graph;
    const idsWhere = (test: (node: GraphNode, id: string) => boolean): string[] =>
      Object.entries(result.nodes).flatMap(([id, node]) => (scope.isOpen(id) && test(node, id) ? [id] : []));
    // Its nodes draw the same random numbers outside it.
    const isInline = (node: GraphNode): boolean => node.inline === true && this.isStudents(node);
    for (let before; before !== result;) {
      before = result;
      for (const id of idsWhere(isInline))
        result = dissolveGroup(result, id, groupOf(this.work, result.nodes[id]!)!, [0, 0])?.graph ?? result;
    }
    for (const id of idsWhere((node) => this.isStudents(node) || this.isChanged(node)))
      result = this.asOneNode(result, id, scope);
    for (const id of idsWhere((node, each) => scope.isOwn(each, node) && this.mustExpand(node, scope)))
      result = this.expanded(result, id);
    for (let before; before !== result;) {
      before = result;
      for (const pattern of scope.copied ? [...this.patterns, scope.copied] : this.patterns)
        result = this.withFolds(result, pattern, scope);
    }
    return result;
  }

  private isStudents(node: GraphNode): boolean {
    return groupOf(this.work, node) !== undefined && !groupOf(this.terms.start, node);
  }

  private isChanged(node: GraphNode): boolean {
    return this.terms.changedGroups.has(groupNameOf(node) ?? '') && groupOf(this.work, node) !== undefined;
  }

  private withFolds(graph: Graph, pattern: Pattern, scope: Scope): Graph {
    const { isAllowed, asked } = this.terms;
    const { type } = pattern.rule;
    for (let result = graph; ;) {
      const { nodes } = result;
      const wiring = new Wiring(result, this.definitions, scope.isOpaque);
      const isLoose = (id: string): boolean => scope.isOpen(id) && scope.isOwn(id, nodes[id]!);
      const match = pattern.find(
        wiring,
        Object.keys(nodes).filter(isLoose),
        ({ ids }) =>
          pattern === scope.copied ||
          asked.has(type) ||
          [...ids].some((id) => isLoose(id) && !isAllowed(nodes[id]!.type)),
      );
      if (!match) return result;
      const next = folded(
        wiring,
        match,
        { id: unusedName({ ...this.terms.start.nodes, ...nodes }, 'folded'), type },
        isLoose,
      );
      // Where something else reads inside it, the same nodes would be found for ever.
      if ([...match.outputs.keys()].some((wire) => getOwn(next.nodes, resolveReference(result, wire).node)))
        return result;
      result = next;
    }
  }

  /** A copy of a rule, if that is what a group's node stands for. It keeps its id, and so its random numbers. */
  private asOneNode(graph: Graph, id: string, scope: Scope): Graph {
    const { start, isAllowed, kept } = this.terms;
    const node = graph.nodes[id]!;
    const group = groupOf(this.work, node)!;
    const rule = (this.given.get(node.type) as GroupDefinition | undefined) ?? ruleCopiedAs(groupNameOf(node)!);
    const opened = dissolveGroup(updateNode(graph, id, { muted: undefined }), id, this.withoutIdle(group), [0, 0]);
    if (!opened) return graph;
    const isInside = (each: string): boolean => each === id || !Object.hasOwn(graph.nodes, each);
    const copied = rule && new Pattern(this.withoutIdle(rule), this.given);
    const rewritten = this.rewritten(opened.graph, { ...scope, isOwn: () => true, isOpen: isInside, copied });
    const result = this.withoutIdle(rewritten, isInside);
    const wiring = new Wiring(result, this.definitions);
    const left = Object.keys(result.nodes).filter((each) => isInside(each) && !wiring.passesOn(each));
    const lone = left.length === 1 ? result.nodes[left[0]!]! : undefined;
    if (lone && originOf(lone).isFolded) {
      const origin = { ...originOf(lone), places: originOf(node).places };
      const { title, position, muted, unwired } = node;
      const named = withOrigin({ ...lone, title, position, muted, unwired }, origin);
      return renamed(putNode(result, left[0]!, named), left[0]!, id);
    }

    // A changed copy that is made of more than the lesson offers counts as the rule that it began as.
    if (!rule || this.isChanged(node) || !this.inner.has(rule.type)) return graph;
    const isKept = scope.isOpaque(id) && kept.has(id) && start.nodes[id]!.type === rule.type;
    const isOffered = (each: string): boolean => isBoundary(result.nodes[each]!) || isAllowed(result.nodes[each]!.type);
    if (!isKept && left.every(isOffered)) return graph;
    const { places } = originOf(node);
    const changedCopies = places.map((place) => ({ place, type: rule.type }));
    const reverted = asRule(graph, id, group, rule);
    return putNode(reverted, id, withOrigin(reverted.nodes[id]!, { places, changedCopies, isFolded: true }));
  }

  /** Drops those of some nodes that lead nowhere and do nothing by themselves. */
  private withoutIdle<G extends Graph>(graph: G, mayGo: (id: string) => boolean = () => true): G {
    const ids = Object.keys(graph.nodes);
    const acts = (node: GraphNode): boolean =>
      originOf(node).isFolded || isBoundary(node) || this.terms.setsTask(node.type);
    const needed = upstream(
      graph,
      ids.filter((id) => !mayGo(id) || acts(graph.nodes[id]!)),
    );
    return removeNodes(
      graph,
      ids.filter((id) => !needed.has(id)),
    );
  }

  private mustExpand(node: GraphNode, { copied }: Scope): boolean {
    const { isAllowed, asked } = this.terms;
    if (node.type !== FORMULA || this.givenFormulas.has(expressionOf(node))) return false;
    return (
      copied !== undefined ||
      !isAllowed(FORMULA) ||
      (!asked.has(FORMULA) &&
        [...asked].some((type) => isMathsType(type) || this.patterns.some(({ rule }) => rule.type === type)))
    );
  }

  private expanded(graph: Graph, id: string): Graph {
    const origin = { ...originOf(graph.nodes[id]!), partOf: FORMULA };
    return orElse(
      () => {
        const { graph: result, ids } = expandFormula(graph, id, this.around(graph));
        return mapNodes(result, (node, each) => (ids.includes(each) ? withOrigin(node, origin) : node));
      },
      () => graph,
    );
  }

  /** Where a goal asks for a Formula, one that was expanded into nodes still counts. */
  private asFormulas(graph: Graph, isOwn: Scope['isOwn']): Graph {
    const { asked, isAllowed } = this.terms;
    if (!asked.has(FORMULA) || !isAllowed(FORMULA)) return graph;
    const own = Object.entries(graph.nodes).filter(
      ([id, node]) => isOwn(id, node) && isMathsType(node.type) && !asked.has(node.type),
    );
    const origin = jointOrigin(own.map(([, node]) => node));
    return orElse(
      () => {
        const { graph: result, ids } = collapseToFormulas(
          graph,
          own.map(([id]) => id),
          this.around(graph),
        );
        return mapNodes(result, (node, id) => (ids.includes(id) ? withOrigin(node, origin) : node));
      },
      () => graph,
    );
  }

  private around(graph: Graph): Surroundings {
    const wiring = new Wiring(graph, this.definitions);
    return {
      graphs: [graph, this.terms.start],
      definitionOf: (node) => adaptedTo(node, this.definitions.get(node.type)),
      isEmpty: ({ node }) => wiring.passesOn(node) && wiring.feedsOf(node, 'value').length === 0,
    };
  }
}

interface Scope {
  /** Whether a node is the student's, and not one that was given. */
  readonly isOwn: (id: string, node: GraphNode) => boolean;
  /** Whether it may be rewritten now. */
  readonly isOpen: (id: string) => boolean;
  readonly isOpaque: (id: string) => boolean;
  /** The rule that these nodes may be a copy of. */
  readonly copied?: Pattern;
}
