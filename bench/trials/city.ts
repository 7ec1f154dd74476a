import { setInput } from '../../src/document/edits';
import { parseDocument } from '../../src/document/parse';
import type { GraphDocument, Pair } from '../../src/document/types';
import { Simulation } from '../../src/simulation/simulation';
import { GlRenderer } from '../../src/viewport/gl/renderer';
import { FrameComposer } from '../../src/worker/frame-composer';
import riverTown from '../../graphs/river-town.json?raw';
import { atMostRow, type Row } from '../report';
import { elapsed, median, type Trial } from '../timing';

const MOVES = 21;

const TRIALS: Readonly<Record<string, Trial>> = {
  /** What the worker does between receiving an edit and drawing, up to the uploaded meshes where there is WebGL. */
  city() {
    const document = parseDocument(riverTown);
    const simulation = new Simulation(document);
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    const composer = gl && new FrameComposer(new GlRenderer(gl, 'WebGL2', false), false, () => {});
    const drag = (what: string, moved: (metres: number) => GraphDocument): Row => {
      const times = Array.from({ length: MOVES }, (_, move) =>
        elapsed(() => {
          if (!simulation.update(moved(move + 1), { draft: true }).accepted) throw new Error('The edit was refused.');
          if (composer) composer.stage(simulation);
          else simulation.scene();
        }),
      );
      return atMostRow(`Dragging ${what} of the river town`, median(times), 100, ' ms');
    };
    const point =
      (id: string, input: string, index: number) =>
      (metres: number): GraphDocument => {
        const points = document.nodes[id]!.inputs![input] as Pair[];
        return setInput(document, id, input, points.with(index, [points[index]![0] + metres, points[index]![1]]));
      };
    const rows = [
      drag('a corner', point('town', 'outline', 0)),
      drag('the river', point('river', 'line', 4)),
      drag('a forest', point('woods', 'outline', 0)),
    ];
    simulation.dispose();
    return rows;
  },
};

export default TRIALS;
