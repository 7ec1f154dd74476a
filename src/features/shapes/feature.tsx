import type { Feature } from '../../app/feature';
import { Lazy } from '../../app/Lazy';

export default {
  nodeTools: () => ({ fields: { lines: (props) => <Lazy load={() => import('./LinesField')} props={props} /> } }),
  fileKinds: () => ({
    image: { accept: 'image/*', read: async (file) => (await import('./read-image')).readImage(file) },
  }),
} satisfies Feature;
