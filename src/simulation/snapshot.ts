import type { TableData } from '../ir/agent-table';
import type { ActionCounts } from './controls';
import type { SavedField } from './fields';
import type { LiveState } from './resource-cache';
import type { Pacing } from './rounds';
import type { Walker } from './walker';

/** All that a run has come to, as plain data. It leaves out the document, and what the host sets each step. */
export interface Snapshot {
  readonly steps: number;
  readonly time: number;
  /** Each with the key of its node. */
  readonly species: readonly (TableData & { readonly key: string })[];
  readonly fields?: readonly SavedField[];
  readonly live: ReadonlyMap<string, LiveState>;
  readonly paced?: Pacing | undefined;
  /** How many agents the host has added to each species, less those that it has removed. */
  readonly added: ReadonlyMap<string, number>;
  readonly actionCounts: ActionCounts;
  readonly walker?: Walker;
}

export const NO_LIVE_STATES: Snapshot['live'] = new Map();
export const START: Snapshot = {
  steps: 0,
  time: 0,
  species: [],
  live: NO_LIVE_STATES,
  added: new Map(),
  actionCounts: {},
};
