import { defineNode, input } from '../../src/sdk';

export default defineNode({
  type: 'reroute',
  role: 'reroute',
  title: 'Reroute',
  help: 'Passes a wire on unchanged, to lead it round other nodes.',
  keywords: ['redirect', 'elbow', 'dot'],
  inputs: { value: input.optional('any') },
  outputs: { value: 'any' },
  build: ({ value }) => ({ value }),
});
