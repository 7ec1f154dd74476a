import type { Feature } from '../../app/feature';
import { Lazy } from '../../app/Lazy';

export default {
  nodeTools: () => ({ fields: { keys: (props) => <Lazy load={() => import('./KeysField')} props={props} /> } }),
} satisfies Feature;
