import { checkGltfSize, sideFilesAmong } from '../../formats/gltf-links';
import { importScene, type ImportedScene } from '../../formats/scenes/import-scene';

declare module '../../worker/tasks' {
  interface Tasks {
    mesh: MeshTasks;
  }
}

export default class MeshTasks {
  /** `files` came with it, and may be its buffers and pictures. */
  async read(file: File, files: readonly File[]): Promise<ImportedScene> {
    checkGltfSize(file.size);
    const name = file.name.slice(file.name.lastIndexOf('/') + 1);
    return importScene(name, new Uint8Array(await file.arrayBuffer()), sideFilesAmong(files, file));
  }
}
