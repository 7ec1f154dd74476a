import { zipSync } from 'fflate';
import { bake, type BakeRequest } from '../../bake/bake';
import { checkFits, textureFolderFor } from '../../bake/formats';
import { Scrubber } from '../../bake/scrubber';
import { frameCountOf } from '../../bake/timeline';
import type { GraphDocument } from '../../document/types';
import { Simulation } from '../../simulation/simulation';
import { film, type FilmRequest } from './video';
import { openTemporaryFile, type TemporaryFile } from './temporary-files';

const REPORT_MILLISECONDS = 100;
/** In agents times frames. A smaller bake is held in memory. */
const LARGE = 250_000;

export type ReportProgress = (unit: 'steps' | 'agents' | 'arrays' | 'frames', done: number, total: number) => void;

function throttled(report: ReportProgress): ReportProgress {
  let reportedAt = -Infinity;
  return (...progress) => {
    if (performance.now() - reportedAt < REPORT_MILLISECONDS) return;
    reportedAt = performance.now();
    report(...progress);
  };
}

declare module '../../worker/tasks' {
  interface Tasks {
    timeline: TimelineTasks;
  }
}

/** A worker does one bake or one video, or else finds the frames of a scrub. */
export default class TimelineTasks extends Scrubber {
  /** Returns the file, and for MDD its mesh or for USD a zip of its textures. The names of its temporary files start with `job`, for the page to remove them by. */
  async bake(
    document: GraphDocument,
    request: BakeRequest & { fileName: string },
    job: string,
    report: ReportProgress,
  ): Promise<Blob[]> {
    const simulation = new Simulation(document);
    const agents = simulation.species.reduce((sum, { count }) => sum + count, 0);
    const frames = frameCountOf(request.timeline);
    checkFits(request.format, agents, frames);
    let opened = 0;
    const open = (kind: string): Promise<TemporaryFile> =>
      openTemporaryFile(`${job}-${opened++}.${kind}`, agents * frames > LARGE || request.bodies === true);
    const files = await Promise.all((request.format === 'mdd' ? ['file', 'file'] : ['file']).map(open));
    const folder = textureFolderFor(request.fileName);
    const textures: Record<string, Uint8Array> = {};
    await bake(simulation, request, {
      saveTexture(name, bytes) {
        textures[`${folder}/${name}`] = bytes;
        return Promise.resolve(`./${folder}/${name}`);
      },
      write: (bytes) => files[0]!.append(bytes),
      writeMesh: (bytes) => files[1]!.append(bytes),
      openScratch: () => open('scratch'),
      progress: throttled(report),
    });
    const zips = Object.keys(textures).length > 0 ? [new Blob([zipSync(textures, { level: 0 })])] : [];
    return [...(await Promise.all(files.map((file) => file.finish()))), ...zips];
  }

  async film(document: GraphDocument, request: FilmRequest, report: ReportProgress): Promise<Blob[]> {
    return [await film(new Simulation(document), request, throttled(report))];
  }
}
