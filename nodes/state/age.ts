import { defineNode } from '../../src/sdk';
import { ageOf } from '../shared/agents/age';

export default defineNode({
  type: 'age',
  title: 'Age',
  help: 'The seconds since the agent was born, or since this node was wired in.',
  formula: 'steps lived × Δt',
  keywords: ['lifetime', 'old', 'elapsed'],
  inputs: {},
  outputs: { seconds: 'float' },
  build: (_, context) => ({ seconds: ageOf(context) }),
});
