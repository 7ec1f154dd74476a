import { columnsWith, STATE } from '../../src/ir/columns';
import { graph, node, wire } from './graphs';

export const formula = (expression, inputs = {}) => node('formula', { expression, ...inputs });

/** The living agents of a species, each with its parent and what the Memory and Gene nodes of these ids hold. */
export function family(simulation, ids = [], name) {
  const table = simulation.table(name ? simulation.species.findIndex((species) => species.name === name) : 0);
  const [parents] = columnsWith(table.schema, 'parent');
  const read = (row, id) => {
    const column = table.schema.columns.find(({ key }) => key.startsWith(`${id}#`) || key.endsWith(`#${id}`));
    return column.type === 'vec3' ? table.vector(row, column) : table.get(row, column);
  };
  return [...table.livingRowsById()].map((row) => ({
    id: table.id(row),
    p: table.vector(row, STATE.position),
    parent: parents && table.get(row, parents),
    ...Object.fromEntries(ids.map((id) => [id, read(row, id)])),
  }));
}

/** Cells that divide once they have energy, and halve it. They search for each other, so that rows change places. */
export function dividing({ young = {}, cells = {}, ...rest } = {}) {
  return graph(
    {
      energy: node('memory', { start: 64, next: wire('paid') }),
      paid: formula('gaveBirth ? energy / 2 : energy', { gaveBirth: wire('young.gaveBirth'), energy: wire('energy') }),
      isRich: formula('energy > 1', { energy: wire('energy') }),
      young: node('offspring', { when: wire('isRich'), meanWait: 0, startWith: 3, ...young }),
      apart: node('separation'),
      cells: node('species', { count: 300, life: wire('young'), steering: wire('apart'), ...cells }),
    },
    rest,
  );
}
