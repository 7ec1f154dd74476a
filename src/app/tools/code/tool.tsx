import { Code } from 'lucide-preact';
import type { Tool } from '../tool';

export default {
  drawers: { code: { label: 'Code', title: 'Generated code', icon: Code, load: () => import('./CodePanel') } },
} satisfies Tool;
