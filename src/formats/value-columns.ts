import { cleanName } from '../document/text';

/** As a species' plan lists it. */
interface Named {
  readonly name: string;
  readonly column: { readonly role: string; readonly name: string; readonly type: string };
  readonly modes?: readonly string[];
}

/** A Memory, Attribute or Modes node's value, as files hold it. */
export interface ValueColumn {
  readonly heading: string;
  /** The nodes that hold it. Only Attribute nodes of one name share a column. */
  readonly names: readonly string[];
  readonly isVector: boolean;
  readonly modes?: readonly string[];
  readonly attribute?: string;
}

const TAKEN = ['step', 'time', 'species', 'id', 'x', 'y', 'z', 'vx', 'vy', 'vz'];

/** An attribute is headed by its name, and any other by its node's id. One whose heading is taken adds `.value`. */
export function valueColumnsOf(species: readonly { readonly values: readonly Named[] }[]): ValueColumn[] {
  const isAttribute = ({ column }: Named): boolean => column.role === 'attribute';
  const all = species.flatMap(({ values }) => values).sort((a, b) => +isAttribute(b) - +isAttribute(a));
  const taken = new Set(TAKEN);
  const columns = new Map<string, ValueColumn & { names: string[] }>();
  for (const value of all) {
    const { name, column, modes } = value;
    const attribute = isAttribute(value) ? column.name : undefined;
    const key = attribute === undefined ? `node ${name}` : `attribute ${attribute}`;
    const known = columns.get(key);
    if (known && !known.names.includes(name)) known.names.push(name);
    if (known) continue;
    const made = { heading: attribute ?? name, names: [name], isVector: column.type === 'vec3', modes, attribute };
    const spellings = (): string[] => [made.heading, ...headingsOf(made)].map(cleanName);
    while (spellings().some((each) => taken.has(each) || each === '')) made.heading += '.value';
    for (const each of spellings()) taken.add(each);
    columns.set(key, made);
  }
  return [...columns.values()];
}

/** In a table. */
export function headingsOf({ heading, isVector }: ValueColumn): string[] {
  return isVector ? ['x', 'y', 'z'].map((axis) => `${heading}.${axis}`) : [heading];
}

/** For each column, the one of a species' `lists` that belongs in it. There is a list for each of its `values`. */
export function listsFor<List>(
  columns: readonly ValueColumn[],
  values: readonly Named[],
  lists: readonly List[],
): (List | undefined)[] {
  return columns.map(({ names }) => lists[values.findIndex(({ name }) => names.includes(name))]);
}
