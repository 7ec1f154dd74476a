import type { Feature } from '../../app/feature';
import { Lazy } from '../../app/Lazy';

export default {
  nodeTools: () => ({ fields: { table: (props) => <Lazy load={() => import('./TableField')} props={props} /> } }),
} satisfies Feature;
