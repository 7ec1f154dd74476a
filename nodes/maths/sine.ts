import { defineNode, input, radians } from '../../src/sdk';

export default defineNode({
  type: 'sine',
  title: 'Sine and Cosine',
  help: 'The sine and the cosine of an angle.',
  formula: 'sin(angle), cos(angle)',
  keywords: ['sin', 'cos', 'wave', 'oscillate', 'trigonometry'],
  inputs: { angle: input.float(0, { unit: '°' }) },
  outputs: { sine: 'float', cosine: 'float' },
  build: ({ angle }) => ({ sine: radians(angle).sin(), cosine: radians(angle).cos() }),
});
