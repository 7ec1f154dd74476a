import type { Feature, FeatureProps } from '../../app/feature';
import { Lazy } from '../../app/Lazy';
import type { GraphView } from '../../editor/canvas/view';
import type { NodeTools } from '../../editor/node-tools';
import { roleOf } from '../../sdk/roles';
import { isMathsType } from '../../maths/maths';
import { groupInView, selectedIn } from './subjects';

const loadEditor = (): Promise<typeof import('./FormulaEditor')> => import('./FormulaEditor');

function nodeTools({ store, layout, workspace }: FeatureProps): NodeTools {
  const running = (name: 'collapseSelection' | 'expandSelection') => (view: GraphView) =>
    void import('./commands')
      .then((commands) => commands[name](view))
      .catch((error: unknown) => workspace.notices.showError('canvas', 'That could not be done', error));
  const formulas = (): number => selectedIn(store).filter((node) => roleOf(node, store.library) === 'formula').length;
  // A lesson offers only some nodes, and refuses work that has others.
  const mayMake = (type?: string): boolean =>
    store.open.value.isEditable && (store.palette.value?.includes(type ?? '') ?? true);
  return {
    fields: { formula: (props) => <Lazy load={loadEditor} props={props} /> },
    commands: [
      {
        label: 'Collapse into a formula',
        key: 'Q',
        otherwise: 'Select the maths nodes to collapse first.',
        applies: () =>
          mayMake('formula') && (formulas() > 1 || selectedIn(store).some(({ type }) => isMathsType(type))),
        run: running('collapseSelection'),
      },
      {
        label: 'Expand into nodes',
        key: 'Shift+Q',
        otherwise: 'Select one Formula to expand first.',
        applies: () => mayMake() && formulas() === 1 && selectedIn(store).length === 1,
        run: running('expandSelection'),
      },
      {
        label: 'Read as a formula',
        key: 'R',
        otherwise: 'Select a rule or a group to read first.',
        applies: () => groupInView(store) !== undefined,
        run: () => void (layout.dialog.value = 'reading'),
      },
    ],
  };
}

export default {
  nodeTools,
  dialogs: { reading: { title: 'Read as a formula', load: () => import('./ReadingDialog') } },
} satisfies Feature;
