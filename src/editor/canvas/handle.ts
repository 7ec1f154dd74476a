/** Live values to show on the open graph, by the ids of its nodes. */
export interface Readouts {
  /** What an output carries just now. */
  textOf(node: string, output: string): string | undefined;
  /** The colour that stands for a node elsewhere, such as that of its arrow. */
  colourOf(node: string): string | undefined;
}

export interface ClientPoint {
  readonly x: number;
  readonly y: number;
}

/** A part of a node: its title bar, its two buttons, the foot of its problem, a port, or the field of an input's value. */
export type NodePart = 'title' | 'fold' | 'more' | 'message' | `in:${string}` | `out:${string}` | `value:${string}`;

/** What the rest of the page can ask of the canvas. */
export interface CanvasHandle {
  /** Adds a node under a point, or else in a free place in view. A point outside the canvas adds nothing. */
  addNode(type: string, at?: ClientPoint, preset?: string): void;
  frameAll(): void;
  frameSelection(): void;
  tidy(): void;
  /** Copies the built-in rule at this node of the open graph into the document, and enters it. */
  makeEditable(id: string): void;
  groupSelection(): void;
  /** Runs a feature's command on the selected nodes. */
  runCommand(label: string): void;
  /** Wires a new slider on the blackboard to an input of a node in the open graph. */
  makeSlider(id: string, input: string): void;
  exposeOnGroup(id: string, input: string): void;
  /** `undefined` takes them away. */
  showReadouts(readouts: Readouts | undefined): void;
  locate(id: string, part?: NodePart): ClientPoint | undefined;
}

export interface CanvasCallbacks {
  /** F1: show the help of the selected node. */
  readonly onHelp: () => void;
  readonly onShortcuts: () => void;
  readonly onMessage: (text: string) => void;
  /** The text of a whole graph file was pasted. */
  readonly onPasteDocument: (text: string) => void;
}
