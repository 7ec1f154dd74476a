import { library } from '../../../nodes';
import { checkExpansion, definitionsFor, type Definitions } from '../../compiler/definitions';
import { putNode, removeNodes, unusedName, updateNode } from '../../document/edits';
import { isBoundary } from '../../document/fragments';
import { withoutAbandonedGroups } from '../../document/grouping';
import { orElse } from '../../document/problems';
import { getOwn, groupNameOf, groupOf, groupsUsedBy } from '../../document/types';
import type { Graph, GraphDocument, GraphNode } from '../../document/types';
import { dissolveGroup } from '../../document/ungroup';
import { upstream } from '../../document/upstream';
import { resolveReference } from '../../document/wires';
import { expressionOf, FORMULA } from '../../maths/conversion';
import { isMathsType } from '../../maths/maths';
import { isGroup, type GroupDefinition } from '../../sdk/node';
import { asRule, ruleCopiedAs } from './copies';
import { folded, Pattern } from './fold';
import { collapsed, expanded } from './formulas';
import { mapGraphs, originOf, traced, withOrigin } from './origins';
import { renamed, Wiring } from './wiring';

const UNRANDOM_CATEGORIES = ['maths', 'logic', 'perception'];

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
    const whole = result;
    for (const id of idsWhere((node) => this.isStudents(node) && this.drawsNothing(node)))
      result = dissolveGroup(result, id, groupOf(this.work, result.nodes[id]!)!, [0, 0])?.graph ?? result;
    if (result !== whole) return this.rewritten(result, scope);
    for (const id of idsWhere((node, each) => scope.isOwn(each, node) && this.mustExpand(node, scope)))
      result = expanded(new Wiring(result, this.definitions), id, this.terms.start);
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

  /** A duplicate of a group has random numbers of its own, so it can be opened only if it has no use for them. */
  private drawsNothing(node: GraphNode): boolean {
    const { start, kept } = this.terms;
    const keptTypes = new Set([...kept].map((id) => start.nodes[id]!.type));
    const inner = [...groupsUsedBy(this.work, [node]).values()].flatMap(({ nodes }) => Object.values(nodes));
    return inner.every((each) => {
      const { role, category = '' } = library.get(each.type) ?? {};
      if (isBoundary(each) || groupOf(this.work, each) || role === 'reroute' || role === 'parameter') return true;
      // A copy of a node that sets the task stands in for that node, or else is left out.
      return UNRANDOM_CATEGORIES.includes(category) || (keptTypes.has(each.type) && role !== 'species');
    });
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
    const refolded = (loose: Graph, model: GroupDefinition | undefined): Refolded => {
      const copied = model && new Pattern(this.withoutIdle(model), this.given);
      const rewritten = this.rewritten(loose, { ...scope, isOwn: () => true, isOpen: isInside, copied });
      const result = this.withoutIdle(rewritten, isInside);
      const wiring = new Wiring(result, this.definitions);
      const left = Object.keys(result.nodes).filter((each) => isInside(each) && !wiring.passesOn(each));
      const only = left.length === 1 ? result.nodes[left[0]!]! : undefined;
      return { result, left, lone: only && originOf(only).isFolded ? only : undefined };
    };
    let found = refolded(opened.graph, rule);
    // The student may have expanded some of the rule's own formulas.
    if (!found.lone && rule && Object.values(rule.nodes).some(({ type }) => type === FORMULA)) {
      const asNodes = refolded(this.withoutFormulas(opened.graph, isInside), {
        ...rule,
        nodes: this.withoutFormulas(rule).nodes,
      });
      if (asNodes.lone) found = asNodes;
    }
    const { result, left, lone } = found;
    if (lone) {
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

  private withoutFormulas(graph: Graph, isOpen: (id: string) => boolean = () => true): Graph {
    return Object.keys(graph.nodes)
      .filter((id) => isOpen(id) && graph.nodes[id]!.type === FORMULA)
      .reduce((result, id) => expanded(new Wiring(result, this.definitions), id, this.terms.start), graph);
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

  /** Where a goal asks for a Formula, one that was expanded into nodes still counts. */
  private asFormulas(graph: Graph, isOwn: Scope['isOwn']): Graph {
    const { asked, isAllowed, start } = this.terms;
    if (!asked.has(FORMULA) || !isAllowed(FORMULA)) return graph;
    const isMaths = ({ type }: GraphNode): boolean => type === FORMULA || (isMathsType(type) && !asked.has(type));
    const ids = Object.entries(graph.nodes).flatMap(([id, node]) => (isOwn(id, node) && isMaths(node) ? [id] : []));
    return collapsed(new Wiring(graph, this.definitions), ids, start);
  }
}

/** A group's nodes, with each rule among them as one node. */
interface Refolded {
  readonly result: Graph;
  /** The ids of those that are left. */
  readonly left: readonly string[];
  /** The rule, if that is all that is left. */
  readonly lone: GraphNode | undefined;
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
