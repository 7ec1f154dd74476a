import { useSignalEffect } from '@preact/signals';
import { Mountain } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { hasThumbnail } from '../../editor/canvas/thumbnails';
import { chooseFiles, isModelFile } from '../../app/sharing/files';
import type { Feature, FeatureProps } from '../../app/feature';
import { HEIGHTMAP_EXTENSIONS, isHeightmapName, isMaskName } from '../../formats/heightmaps/names';
import { ImportState } from './import-state';

const IMPORT = 'import-heightmap';
const ACCEPT = [...HEIGHTMAP_EXTENSIONS, '.zip', '.gz'].join();
/** Grids under other names, and what may lie beside a heightmap. */
const ALSO_CHOSEN = '.txt,.csv,.json,.prj,.xml,.msk,.tfw,.pgw,.wld';
/** The zips that were looked into, and are another feature's. */
const passedOver = new WeakSet<File>();

const isMap = ({ name }: File): boolean => isHeightmapName(name.replace(/\.gz$/i, ''));

/** Takes the first heightmap among some files. */
function offer(
  { stateOf }: FeatureProps,
  files: readonly File[],
  file = files.find((each) => isMap(each) && !isMaskName(each.name)) ?? files.find(isMap),
): boolean {
  if (file) stateOf(ImportState).pending.value = { file, others: files };
  return file !== undefined;
}

/** A zip may as well hold hand-ins, and only its list of files tells. */
async function offerZip(props: FeatureProps, zip: File, offerAgain: () => void): Promise<void> {
  const isOurs = await import('../../formats/heightmaps/archive')
    .then(({ isZippedHeightmap }) => isZippedHeightmap(zip))
    .catch(() => false);
  if (isOurs) return void offer(props, [], zip);
  passedOver.add(zip);
  offerAgain();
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
      hint: 'PNG, GeoTIFF, OpenEXR, RAW, a grid or a map tile, as ground or a mountain',
      icon: Mountain,
      rank: 10,
      run: (props) =>
        chooseFiles((files) => offer(props, files) || offer(props, files, files[0]), {
          accept: `${ACCEPT},${ALSO_CHOSEN}`,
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
  takeFiles(files, props, offerAgain) {
    const [zip] = files;
    if (zip && files.length === 1 && /\.zip$/i.test(zip.name) && !passedOver.has(zip)) {
      void offerZip(props, zip, offerAgain);
      return true;
    }
    // A model's textures are another feature's, as is a folder of graphs that happens to hold a picture.
    return (
      !files.some(isModelFile) && files.filter(({ name }) => /\.json$/i.test(name)).length <= 1 && offer(props, files)
    );
  },
} satisfies Feature;
