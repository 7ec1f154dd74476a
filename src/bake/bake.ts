import { formatCount } from '../document/limits';
import { fail } from '../document/problems';
import { writeCsv } from '../formats/animation/csv';
import { writeGlb } from '../formats/animation/gltf';
import { mddPointCount, writeMdd } from '../formats/animation/mdd';
import { writeRoutes } from '../formats/animation/routes';
import type { Sink, WriteBytes } from '../formats/animation/shot';
import { writeUsd } from '../formats/animation/usd';
import type { Stills } from '../formats/gltf-still';
import { valueColumnsOf, type ValueColumn } from '../formats/value-columns';
import { placedScenesOf, stillMeshesOf } from '../maps/still-meshes';
import type { Simulation } from '../simulation/simulation';
import { coarsen } from '../viewport/scene';
import { GROUND_RESOLUTION, type BakeFormat } from './formats';
import { Playhead, type Stepper } from './playhead';
import { shoot } from './shoot';
import type { Timeline } from './timeline';

const MOST_MDD_POINTS = 50_000_000;

export interface BakeRequest {
  readonly format: BakeFormat;
  readonly timeline: Timeline;
  /** For glTF and USD: the ground, and what stands on it. */
  readonly terrain?: boolean;
  /** For glTF and USD: imported meshes, which go in unless this is false. */
  readonly meshes?: boolean;
  /** For MDD: whole bodies rather than a point for each agent. */
  readonly bodies?: boolean;
  /** For glTF, USD and CSV: the agents' values, or with `true` all of them. */
  readonly values?: readonly ValueColumn[] | boolean;
}

export interface BakeSink extends Sink {
  /** Takes the OBJ that goes with an MDD file. */
  readonly writeMesh: WriteBytes;
}

/** Runs a simulation that has not yet stepped, or has `stepper` do so. The editor and the command both come here. */
export async function bake(
  simulation: Simulation,
  request: BakeRequest,
  sink: BakeSink,
  stepper?: Stepper,
): Promise<void> {
  const { format, timeline, bodies = false, values } = request;
  const columns = values === true ? valueColumnsOf(simulation.plan.species) : values || [];
  const shot = await shoot(simulation, new Playhead(simulation, stepper), timeline, sink.progress, columns);
  switch (format) {
    case 'glb':
      return writeGlb(shot, sink, await stillsOf(simulation, request));
    case 'usda':
      return writeUsd(shot, sink, await stillsOf(simulation, request));
    case 'csv':
      return writeCsv(shot, sink);
    case 'py':
      return writeRoutes(shot, sink);
    case 'mdd':
      if (mddPointCount(shot, bodies) > MOST_MDD_POINTS)
        fail(
          'limit',
          `These bodies are over the limit of ${formatCount(MOST_MDD_POINTS)} points for MDD. Bake points, or USD.`,
        );
      return writeMdd(shot, sink, { bodies, writeMesh: sink.writeMesh });
  }
}

async function stillsOf(simulation: Simulation, { terrain, meshes = true }: BakeRequest): Promise<Stills> {
  const scene = simulation.scene();
  return {
    meshes: terrain
      ? stillMeshesOf({ ...scene, ground: scene.ground && coarsen(scene.ground, GROUND_RESOLUTION) })
      : [],
    scenes: meshes ? await placedScenesOf(scene) : [],
  };
}
