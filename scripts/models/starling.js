import { Animal, pair, TAU } from './rig-kit.js';

const SHEEN = '#263b3a';
const VIOLET = '#352d49';
const FEATHER = '#38322f';
const EDGE = '#55493c';
const BEAK = '#e9bd3c';
const LEG = '#c2785e';

/** 0.22 m long, with its wings spread and its legs drawn up. */
// prettier-ignore
export function starling() {
  const model = new Animal('starling', { ground: '#2c3138', speck: '#cfc6ac', perMetre: 36 });
  model.bone('body', undefined, [0, 0, 0]);
  model.bone('head', 'body', [0, 0.006, 0.048]);
  model.bone('tail', 'body', [0, 0.002, -0.055]);
  model.tube(8, [
    [[0, 0.002, -0.068], 0.009, 0.005, 'tail'], [[0, 0, -0.04], 0.018, 0.016, 'body'], [[0, -0.003, -0.005], 0.025, 0.025, 'body'],
    [[0, -0.002, 0.026], 0.023, 0.024, 'body'], [[0, 0.005, 0.048], 0.0155, 0.0165, 'body', 'head'], [[0, 0.009, 0.065], 0.015, 0.0155, 'head'],
    [[0, 0.008, 0.08], 0.006, 0.0065, 'head'],
  ], (band, up) => (band < 3 ? [SHEEN, 'speckled'] : band === 3 && up < 0.5 ? VIOLET : SHEEN));
  model.tube(4, [[[0, 0.008, 0.078], 0.0058, 0.0062, 'head'], [[0, 0.005, 0.108], 0, 0, 'head']], BEAK);
  pair((side, name) => {
    const [wing, hand, leg] = ['wing', 'hand', 'leg'].map((bone) => bone + name);
    const at = (x, y, z, ...bones) => [[side * x, y, z], ...bones];
    model.bone(wing, 'body', [side * 0.016, 0.012, 0.026]);
    model.bone(hand, wing, [side * 0.07, 0.012, 0.04]);
    model.bone(leg, 'body', [side * 0.01, -0.018, -0.006]);
    model.eye([side * 0.0138, 0.013, 0.069], 0.003, 'head', '#0d0c0c');
    const ribs = [
      [at(0.014, 0.013, 0.034, wing), at(0.014, 0.017, 0.008, 'body', wing), at(0.014, 0.012, -0.028, 'body')],
      [at(0.07, 0.012, 0.044, wing, hand), at(0.07, 0.017, 0.018, wing, hand), at(0.066, 0.011, -0.024, wing, hand)],
      [at(0.125, 0.012, 0.032, hand), at(0.122, 0.015, 0.012, hand), at(0.115, 0.011, -0.018, hand)],
      [at(0.185, 0.01, -0.008, hand), at(0.176, 0.01, -0.011, hand), at(0.155, 0.01, -0.016, hand)],
    ];
    ribs.slice(1).forEach((rib, band) => {
      model.face([ribs[band][0], rib[0], rib[1], ribs[band][1]], band === 0 ? SHEEN : FEATHER);
      model.face([ribs[band][1], rib[1], rib[2], ribs[band][2]], band === 1 ? FEATHER : EDGE);
    });
    model.face([at(0, 0.007, -0.055, 'tail'), at(0.01, 0.003, -0.058, 'tail'), at(0.022, 0.002, -0.112, 'tail'), at(0, 0.005, -0.108, 'tail')], FEATHER);
    model.tube(3, [[[side * 0.01, -0.018, -0.006], 0.004, 0.004, leg], [[side * 0.01, -0.018, -0.044], 0.002, 0.002, leg]], LEG);
    model.face([at(0.01, -0.011, -0.044, leg), at(0.003, -0.031, -0.044, leg), at(0.017, -0.031, -0.044, leg)], LEG);
  });

  const wings = (lift, wrist, sweep) => {
    const pose = {};
    pair((side, name) => {
      pose[`wing${name}`] = { turn: [0, side * sweep * 0.3, side * lift] };
      pose[`hand${name}`] = { turn: [0, side * sweep, side * wrist] };
    });
    return pose;
  };
  model.clip('flap', 0.2, (phase) => {
    const angle = phase * TAU;
    return {
      ...wings(0.12 + Math.cos(angle) * 0.8, Math.cos(angle - 1.1) * 0.5, 0.25 - Math.sin(angle) * 0.35),
      body: { move: [0, -Math.cos(angle) * 0.005, 0] },
      tail: { turn: [Math.sin(angle) * 0.1, 0, 0] },
    };
  });
  model.clip('glide', 1.6, (phase) => ({
    ...wings(0.14 + Math.sin(phase * TAU) * 0.04, -0.16, 0.12),
    tail: { turn: [0, 0, Math.sin(phase * TAU) * 0.15] },
  }));
  model.clip('perch', 3, (phase) => {
    const rearing = 0.62;
    const glance = Math.max(Math.min(Math.sin(phase * TAU) * 2.5, 1), -1);
    const pose = {
      body: { turn: [-rearing, 0, 0] },
      head: { turn: [rearing * 0.85, glance * 0.5, 0] },
      tail: { turn: [0.25 + Math.sin(phase * 2 * TAU) * 0.05, 0, 0] },
    };
    pair((side, name) => {
      pose[`wing${name}`] = { turn: [-1.2, side * 1.68, 0], move: [side * 0.001, 0.001, 0] };
      pose[`hand${name}`] = { turn: [0, side * 0.05, 0], move: [side * -0.04, 0, -0.006] };
      pose[`leg${name}`] = { turn: [rearing - Math.PI / 2, 0, 0] };
    });
    return pose;
  });
  return model;
}
