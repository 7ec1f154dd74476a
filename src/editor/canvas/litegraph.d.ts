// The part of litegraph's core build that the canvas uses. The package's own types miss most of its hooks.
declare module 'litegraph.js/build/litegraph.core.js' {
  type Point = ArrayLike<number>;

  export const LiteGraph: { MAX_NUMBER_OF_NODES: number; NODE_TITLE_HEIGHT: number };

  export class LGraphNode {
    pos: Point;
    size: Point;
  }

  export class LGraph {
    add(node: LGraphNode): void;
    getNodeOnPos(x: number, y: number, among?: LGraphNode[], margin?: number): LGraphNode | null;
    updateExecutionOrder(): void;
  }

  export class DragAndScale {
    offset: [number, number];
    scale: number;
    min_scale: number;
    max_scale: number;
    readonly visible_area: Float32Array;
    convertCanvasToOffset(point: Point): [number, number];
    convertOffsetToCanvas(point: Point): [number, number];
    computeVisibleArea(viewport?: Point): void;
    toCanvasContext(context: CanvasRenderingContext2D): void;
  }

  export class LGraphCanvas {
    constructor(canvas: HTMLCanvasElement, graph: LGraph | null, options: { skip_events: true; skip_render: true });
    readonly canvas: HTMLCanvasElement;
    readonly ds: DragAndScale;
    bgcanvas: HTMLCanvasElement;
    background_image: string | null;
    clear_background: boolean;
    clear_background_color: string | null;
    render_canvas_border: boolean;
    show_info: boolean;
    onDrawBackground: ((context: CanvasRenderingContext2D) => void) | null;
    onDrawForeground: ((context: CanvasRenderingContext2D) => void) | null;
    /** Set directly, since `setGraph` refuses a subclass of this. */
    graph: LGraph | null;
    bringToFront(node: LGraphNode): void;
    drawFrontCanvas(): void;
    drawNode(node: LGraphNode, context: CanvasRenderingContext2D): void;
    drawConnections(context: CanvasRenderingContext2D): void;
  }
}
