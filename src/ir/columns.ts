// An agent is a row of floats. A species' schema says what each column of that row holds.

export const SUMMARIES = ['mean', 'sum', 'smallest', 'largest'] as const;
/** A `shared` value is the same in every row, so it can be read when nobody lives. */
export type Summary = (typeof SUMMARIES)[number] | 'shared';
/** A shared value that has nothing to tell just now, such as the mean speed of nobody. */
export const NO_READING = -(2 ** 127);

/** How a histogram counts. Unless `high` is above `low`, its ends follow the values. */
export interface Binning {
  readonly bins: number;
  readonly low: number;
  readonly high: number;
}

/** What a column is for. Only `state` columns are in every species. */
export type ColumnRole =
  | { readonly role: 'state' }
  /** How one agent is drawn: a `tint`, or else a `colour` and a `scale`. They are worked out afresh at each step. */
  | { readonly role: 'style' }
  /** Which clips it plays, and how far it is through them. Each is named after one of `PLAY_FIELDS`. */
  | { readonly role: 'playing' }
  /** Kept from step to step by a node, for itself. */
  | { readonly role: 'memory' }
  /** Given by a start file, under the column's name. */
  | { readonly role: 'attribute' }
  /** How many times the event of the column's name has begun in this row. */
  | { readonly role: 'event' }
  /** How many agents have died in this row. A species has it only if its agents are born and die. */
  | { readonly role: 'deaths' }
  /** The id of the agent that gave birth to this row's latest, or −1. Only a species that breeds has it, and the next. */
  | { readonly role: 'parent' }
  /** The species' count when an agent of this row last found no place for a child, or −1. */
  | { readonly role: 'fullAt' }
  /** Above 0 in a row that a game has added, which no birth fills. Only a game's graph has it, and the next two. */
  | { readonly role: 'guest' }
  /** Two columns: the place that a game has sent the agent to, and one of `ORDER`. */
  | { readonly role: 'order' }
  /** The id of an agent of these species that is behind what the column `of` has just counted, or −1. */
  | { readonly role: 'other'; readonly of: string; readonly species: readonly string[] | 'own' }
  /** Shown to the live job that has this key. */
  | { readonly role: 'report'; readonly job: string }
  /** Summed up over the species, and charted. */
  | { readonly role: 'plot'; readonly summary: Summary }
  /** Counted into bins over the species. */
  | { readonly role: 'histogram' };

export type Column = ColumnRole & {
  /** Unique in its species, and stable between compiles, so that rewiring keeps what agents remember. */
  readonly key: string;
  readonly name: string;
  readonly type: 'float' | 'vec3';
  /** In floats, from the start of the row. */
  readonly offset: number;
};

export interface Schema {
  /** Floats a row, in fours. */
  readonly width: number;
  readonly columns: readonly Column[];
}

function stateColumn(name: string, type: Column['type'], offset: number): Column {
  return { role: 'state', key: name, name, type, offset };
}

/** Every row starts with these. The shaders in shaders/sim read them at the same offsets. */
export const STATE = {
  position: stateColumn('position', 'vec3', 0),
  id: stateColumn('id', 'float', 3),
  velocity: stateColumn('velocity', 'vec3', 4),
  /** Through the wingbeat or the stride, from 0 to 1. */
  phase: stateColumn('phase', 'float', 7),
  /** A level unit vector that outlasts a stop. */
  facingX: stateColumn('facingX', 'float', 8),
  facingZ: stateColumn('facingZ', 'float', 9),
  bank: stateColumn('bank', 'float', 10),
  status: stateColumn('status', 'float', 11),
};
export type StateField = keyof typeof STATE;
export const STATE_WIDTH = 12;

/** The values of the `status` column. Those above `absent` are of living agents. */
export const STATUS = {
  /** It has been moved to its start, and is born on the next step. */
  unborn: -2,
  absent: -1,
  normal: 0,
  /** Its steering overflowed on the last step, and was ignored. */
  notFinite: 1,
} as const;

/** How far an agent is with a game's order. */
export const ORDER = { none: 0, given: 1, done: 2 } as const;

export function widthOf(type: string): number {
  return type === 'vec3' ? 3 : 1;
}

export function columnsWith<Role extends Column['role']>(
  schema: Schema,
  role: Role,
): Extract<Column, { role: Role }>[] {
  return schema.columns.filter((column): column is Extract<Column, { role: Role }> => column.role === role);
}

export function styleColumn(schema: Schema, name: 'tint' | 'colour' | 'scale'): Column | undefined {
  return schema.columns.find((column) => column.role === 'style' && column.name === name);
}

/** `blend` is the share of the clip, as against the previous one, and `rate` is its change of phase in a second. */
export const PLAY_FIELDS = ['clip', 'phase', 'blend', 'rate', 'previousClip', 'previousPhase'] as const;
export type PlayField = (typeof PLAY_FIELDS)[number];

/** The first of the `playing` columns. They lie side by side, from a multiple of four. */
export function playingColumn(schema: Schema): Column | undefined {
  return schema.columns.find(({ role }) => role === 'playing');
}

/** The columns that count what the host can hear of: each event, and then the deaths. */
export function counterColumns(schema: Schema): Column[] {
  return [...columnsWith(schema, 'event'), ...columnsWith(schema, 'deaths')];
}
