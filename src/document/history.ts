const MOST_STEPS = 500;

/** Undo and redo over immutable states. Each method returns a new history. */
export class History<State> {
  private constructor(
    readonly present: State,
    private readonly past: readonly State[],
    private readonly future: readonly State[],
    private readonly gesture?: string,
  ) {}

  static startingAt<State>(state: State): History<State> {
    return new History(state, [], []);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** States that follow each other with the same `gesture` are one step. */
  record(state: State, gesture?: string): History<State> {
    if (state === this.present) return this;
    const continues = gesture !== undefined && gesture === this.gesture;
    return new History(state, continues ? this.past : [...this.past, this.present].slice(-MOST_STEPS), [], gesture);
  }

  /** Changes every state alike, which leaves nothing to undo. */
  map(change: (state: State) => State): History<State> {
    return new History(change(this.present), this.past.map(change), this.future.map(change), this.gesture);
  }

  endGesture(): History<State> {
    return this.gesture === undefined ? this : new History(this.present, this.past, this.future);
  }

  undo(): History<State> {
    return this.canUndo ? new History(this.past.at(-1)!, this.past.slice(0, -1), [this.present, ...this.future]) : this;
  }

  redo(): History<State> {
    return this.canRedo ? new History(this.future[0]!, [...this.past, this.present], this.future.slice(1)) : this;
  }
}
