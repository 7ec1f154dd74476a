import { library } from '../../nodes';
import { definitionsFor, type Definitions } from '../compiler/definitions';
import { orElse } from '../document/problems';
import { getOwn, type Graph, type GraphDocument } from '../document/types';
import { resolveReference } from '../document/wires';
import { labelOf } from '../editor/appearance';
import { nameIn } from '../editor/node-names';
import { shownSpec } from '../compiler/slider-spec';
import { adaptedTo, isGroup } from '../sdk/node';
import { FIELD_MEASURES, isMeasureName, MEASURES, type MeasureInfo } from '../simulation/measures/names';

/** "Speed (m/s)". */
export function withUnitAfter(name: string, unit: string | undefined): string {
  return unit ? `${name} (${unit})` : name;
}

/** What a reader calls the species, the inputs and the measures of one graph. */
export class GraphNames {
  readonly definitions: Definitions;
  readonly title: string;

  constructor(readonly document: GraphDocument) {
    this.title = document.title?.trim() || 'Untitled';
    this.definitions = orElse(
      () => definitionsFor(document, library),
      () => library,
    );
  }

  /** A run calls a species or a field by the ids that lead to it, with slashes between them. */
  subject(name: string): string {
    const titles = [];
    let graph: Graph | undefined = this.document;
    for (const id of getOwn(graph.nodes, name) ? [name] : name.split('/')) {
      if (!graph || !getOwn(graph.nodes, id)) break;
      titles.push(nameIn(graph, id, this.definitions));
      const definition = this.definitions.get(graph.nodes[id]!.type);
      graph = definition && isGroup(definition) ? definition : undefined;
    }
    return titles.join(' › ') || name;
  }

  /** Of `NODE.INPUT`. A parameter goes by its title. */
  input(target: string): { name: string; unit: string | undefined } {
    const { document, definitions } = this;
    const { node: id, output: input = '' } = resolveReference(document, target);
    const node = getOwn(document.nodes, id);
    const definition = node && adaptedTo(node, definitions.get(node.type));
    const spec = getOwn(definition?.inputs, input);
    if (!node || !spec) return { name: target, unit: undefined };
    const title = nameIn(document, id, definitions);
    const isParameter = definition?.role === 'parameter' && input === 'value';
    return {
      name: isParameter ? title : `${title}: ${labelOf(input, spec)}`,
      unit: shownSpec(node, definition, input, spec).unit,
    };
  }

  /** Of a measure, a Plot node or a field's column, perhaps of one species, as in `blue.speed`. */
  column(column: string): MeasureInfo {
    const dot = column.lastIndexOf('.');
    const name = column.slice(dot + 1);
    const owner = column.slice(0, Math.max(dot, 0));
    const isOwned = [owner, owner.split('/')[0]!].some((id) => getOwn(this.document.nodes, id));
    const ofField = getOwn<MeasureInfo>(FIELD_MEASURES, name);
    if (isMeasureName(column)) return MEASURES[column];
    if (isOwned && isMeasureName(name))
      return { ...MEASURES[name], title: `${MEASURES[name].title}, ${this.subject(owner)}` };
    const isSpecies = this.definitions.get(getOwn(this.document.nodes, owner)?.type ?? '')?.role === 'species';
    if (isOwned && ofField && !isSpecies) return { ...ofField, title: `${this.subject(owner)}, ${ofField.title}` };
    return {
      title: isSpecies ? `${name}, ${this.subject(owner)}` : column,
      ...(this.chartOfNode(isSpecies ? name : column) ?? { unit: '', help: 'From a Plot node.' }),
    };
  }

  /** A chart whose name is taken has a number after it. */
  private chartOfNode(column: string): Omit<MeasureInfo, 'title'> | undefined {
    const graphs: Graph[] = [this.document, ...Object.values(this.document.groups ?? {})];
    const charts = new Map<string, Omit<MeasureInfo, 'title'>>();
    for (const { type, inputs } of graphs.flatMap(({ nodes }) => Object.values(nodes))) {
      const definition = this.definitions.get(type);
      const name = (typeof inputs?.name === 'string' && inputs.name.trim()) || definition?.inputs.name?.default;
      for (const [ending, chart] of Object.entries(definition?.charts ?? {}))
        charts.set(`${name as string}${ending}`, chart);
    }
    return charts.get(column) ?? charts.get(column.replace(/ \d+$/, ''));
  }

  /** With its unit. */
  heading(column: string): string {
    const { title, unit } = this.column(column);
    return withUnitAfter(title, unit);
  }
}
