import { Clapperboard, Film, Image, Video } from 'lucide-preact';
import type { MenuCommand, Feature } from '../../app/feature';
import { OutputState, type OutputKind } from './output-state';

const openFor =
  (kind: OutputKind): MenuCommand['run'] =>
  ({ layout, stateOf }) => {
    stateOf(OutputState).choose({ kind });
    layout.openDrawer('timeline');
  };

export default {
  commands: [
    {
      menu: 'Export',
      label: 'Animation…',
      hint: 'glTF, USD, MDD, CSV or routes for Blender',
      icon: Clapperboard,
      rank: 1,
      run: openFor('glb'),
    },
    {
      menu: 'Export',
      label: 'Video…',
      hint: 'The viewport, at any size and an even frame rate',
      icon: Video,
      rank: 2,
      run: openFor('mp4'),
    },
    {
      menu: 'Export',
      label: 'Picture…',
      hint: 'The viewport as a PNG, at any size',
      icon: Image,
      rank: 3,
      run: openFor('png'),
    },
  ],
  drawers: { timeline: { label: 'Timeline', icon: Film, load: () => import('./TimelinePanel') } },
} satisfies Feature;
