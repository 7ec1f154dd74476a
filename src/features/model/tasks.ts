import { sideFilesAmong } from '../../formats/gltf-links';
import type { Converted } from '../../maps/convert-model';
import { convertModel } from './convert';

declare module '../../worker/tasks' {
  interface Tasks {
    model: ModelTasks;
  }
}

export default class ModelTasks {
  /** `files` came with it, and may be its buffers and pictures. */
  convert(file: File, files: readonly File[], isStill: boolean): Promise<Converted> {
    return convertModel(file, undefined, { beside: sideFilesAmong(files, file), isStill });
  }
}
