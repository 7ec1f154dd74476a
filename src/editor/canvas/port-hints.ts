import { GROUP_INPUT, GROUP_OUTPUT } from '../../document/types';

/** What the Inputs and Outputs nodes of an editable group say on their faces. */
export const PORT_HINTS: Readonly<Record<string, string>> = {
  [GROUP_INPUT]: 'To add a port, drag any input here, or right-click a value to expose it.',
  [GROUP_OUTPUT]: 'To add a port, drag any output here.',
};
