import { Code } from 'lucide-preact';
import type { Feature } from '../../app/feature';

export default {
  drawers: { code: { label: 'Code', title: 'Generated code', icon: Code, load: () => import('./CodePanel') } },
} satisfies Feature;
