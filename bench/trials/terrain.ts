import { setInput } from '../../src/document/edits';
import { parseDocument } from '../../src/document/parse';
import type { GraphDocument, Json, Pair } from '../../src/document/types';
import { Simulation } from '../../src/simulation/simulation';
import { FlatRenderer } from '../../src/viewport/flat/renderer';
import { GlRenderer } from '../../src/viewport/gl/renderer';
import type { Renderer } from '../../src/viewport/types';
import { FrameComposer } from '../../src/worker/frame-composer';
import valley from '../../graphs/alpine-valley.json?raw';
import { atMostRow, milliseconds, type Row } from '../report';
import { elapsed, median, type Trial } from '../timing';

const MOVES = 21;

/** The alpine valley, with its four species, and ten more features beside its own ten. */
function twentyFeatures(): GraphDocument {
  const document = parseDocument(valley);
  const ring = (x: number, z: number, radius: number): Pair[] =>
    Array.from({ length: 8 }, (_, at) => [x + Math.cos(at * 0.785) * radius, z + Math.sin(at * 0.785) * radius]);
  const peak = (x: number, z: number): Record<string, Json> => ({
    centre: [x, 0, z],
    radius: 70,
    height: 40,
    warp: 0.5,
    erosion: 1,
  });
  const extras: [string, Record<string, Json>][] = [
    ['mountain', peak(-170, 170)],
    ['mountain', peak(190, 170)],
    ['crater', { centre: [160, 0, 60], radius: 20 }],
    ['crater', { centre: [-140, 0, 90], radius: 14 }],
    ['plateau', { outline: ring(-130, 200, 25), height: 12 }],
    ['plateau', { outline: ring(60, 30, 20), height: 6 }],
    ['hills', { outline: ring(0, 200, 50) }],
    ['lake', { outline: ring(170, 110, 22), levelFrom: 'land', curved: true }],
    ['road', { line: [[-230, 215], [-60, 200], [60, 225], [230, 200]], grade: 'graded', curved: true }], // prettier-ignore
    ['forest', { outline: ring(30, 210, 30) }],
  ];
  const nodes = Object.fromEntries(extras.map(([type, inputs], index) => [`extra${index}`, { type, inputs }]));
  const { from } = document.nodes.land!.inputs!.features as { from: string[] };
  const whole = { ...document, nodes: { ...document.nodes, ...nodes } };
  return setInput(whole, 'land', 'features', { from: [...from, ...Object.keys(nodes)] });
}

/** What the worker does between receiving an edit and drawing. Every river, road and tree depends on the moved peak. */
function dragRows(name: string, renderer: Renderer): Row[] {
  const document = twentyFeatures();
  const simulation = new Simulation(document);
  const composer = new FrameComposer(renderer, false, (report) => void structuredClone(report));
  const show = (edited: GraphDocument, draft: boolean): number =>
    elapsed(() => {
      if (!simulation.update(structuredClone(edited), { draft }).accepted) throw new Error('The edit was refused.');
      composer.stage(simulation);
    });
  const moved = (move: number): GraphDocument => setInput(document, 'horn', 'centre', [move - 69, 0, -160]);
  const drags = Array.from({ length: MOVES }, (_, move) => show(moved(move), true));
  const refines = [0, 1, 2].map((move) => (show(moved(move), true), show(moved(move), false)));
  simulation.dispose();
  return [
    atMostRow(`Dragging a mountain of a 20-feature, 513² terrain, to the ${name}`, median(drags), 100, ' ms'),
    { what: 'The slowest move of that drag', measured: milliseconds(Math.max(...drags)) },
    { what: 'Refining it to 513² afterwards', measured: milliseconds(median(refines)) },
  ];
}

const TRIALS: Readonly<Record<string, Trial>> = {
  terrain() {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    return [
      ...(gl ? dragRows('uploaded meshes', new GlRenderer(gl, 'WebGL2', false)) : []),
      ...dragRows('2D map', new FlatRenderer(new OffscreenCanvas(1, 1))),
    ];
  },
};

export default TRIALS;
