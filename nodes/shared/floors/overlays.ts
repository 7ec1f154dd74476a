import { Overlay } from '../../../src/sdk/host';
import type { Floor } from './level';

export const FLOORS = new Overlay<Floor>('floor');
