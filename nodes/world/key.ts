import { defineNode, input, keys, KEYS, type Bool, type Int } from '../../src/sdk';

export default defineNode({
  type: 'key',
  title: 'Key',
  help: 'A key of the keyboard, while the viewport has the focus. Held is true for as long as it is down, and pressed for one step.',
  keywords: ['keyboard', 'input', 'button', 'control', 'game'],
  inputs: { key: input.choice(KEYS) },
  outputs: { held: 'bool', pressed: 'bool' },
  build({ key }) {
    const isIn = (set: Int): Bool => set.bitAnd(1 << KEYS.indexOf(key)).gt(0);
    return { held: isIn(keys.held), pressed: isIn(keys.pressed) };
  },
});
