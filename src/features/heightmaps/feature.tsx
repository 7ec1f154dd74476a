import { useSignalEffect } from '@preact/signals';
import { Mountain } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { hasThumbnail } from '../../editor/canvas/thumbnails';
import { chooseFiles, isModelFile } from '../../app/sharing/files';
import type { Feature, FeatureProps } from '../../app/feature';
import { ImportState } from './import-state';

const EXTENSIONS = ['.png', '.tif', '.tiff', '.asc', '.raw', '.r16', '.r32', '.f32'];
const IMPORT = 'import-heightmap';
const ACCEPT = EXTENSIONS.join();

/** Takes the first heightmap among some files, with its scale file if that is there too. */
function offer(
  { stateOf }: FeatureProps,
  files: readonly File[],
  file = files.find(({ name }) => EXTENSIONS.some((end) => name.toLowerCase().endsWith(end))),
): boolean {
  if (file)
    stateOf(ImportState).pending.value = { file, scaleFile: files.find(({ name }) => name === `${file.name}.json`) };
  return file !== undefined;
}

/** It shows nothing, but lives as long as the editor does. */
function Watcher({ store, engine, layout, stateOf }: FeatureProps): null {
  const { pending } = stateOf(ImportState);
  useSignalEffect(() => {
    if (pending.value) layout.dialog.value = IMPORT;
  });
  useSignalEffect(() => {
    if (layout.dialog.value === IMPORT) return;
    pending.peek()?.answer?.(undefined);
    pending.value = undefined;
  });
  const hasTerrain = Object.values(store.open.value.graph.nodes).some((node) => hasThumbnail(store.definitionOf(node)));
  // Their worker would take the processor from the first flock.
  const isDue = hasTerrain && engine.isUnderWay.value;
  useEffect(() => {
    if (!isDue) return undefined;
    const stop = new AbortController();
    // The canvas does without its pictures where they cannot be fetched.
    import('./thumbnails').then(({ keepThumbnails }) => keepThumbnails(store, stop.signal)).catch(() => {});
    return () => stop.abort();
  }, [store, isDue]);
  return null;
}

export default {
  commands: [
    {
      menu: 'Import',
      label: 'Heightmap…',
      hint: 'PNG, RAW, ESRI ASCII, GeoTIFF or a map tile, as ground or a mountain',
      icon: Mountain,
      rank: 10,
      run: (props) =>
        chooseFiles((files) => offer(props, files) || offer(props, files, files[0]), {
          accept: `${ACCEPT},.json,.txt`,
        }),
    },
    {
      menu: 'Export',
      label: 'Terrain…',
      hint: 'A heightmap for Unity or GIS, or a glTF mesh with trees and buildings',
      icon: Mountain,
      rank: 30,
      run: ({ layout }) => (layout.dialog.value = 'export-terrain'),
    },
  ],
  dialogs: {
    [IMPORT]: { title: 'Import a heightmap', load: () => import('./ImportDialog') },
    'export-terrain': { title: 'Export the terrain', load: () => import('./ExportDialog') },
  },
  Sidebar: Watcher,
  fileKinds: ({ stateOf }) => ({
    heightmap: {
      accept: ACCEPT,
      read: (file) => new Promise((answer) => (stateOf(ImportState).pending.value = { file, answer })),
    },
  }),
  // A model's textures are another feature's, as is a folder of graphs that happens to hold a picture.
  takeFiles: (files, props) =>
    !files.some(isModelFile) && files.filter(({ name }) => /\.json$/i.test(name)).length <= 1 && offer(props, files),
} satisfies Feature;
