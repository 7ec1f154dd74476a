import { addLeg, poseLegs, STANDING, stepOf } from './legs.js';
import { Animal, pair, TAU } from './rig-kit.js';

/** When each foot lands: left fore, left hind, right fore, right hind. */
const WALK_BEATS = [0.25, 0, 0.75, 0.5];
const GALLOP_BEATS = [0.5, 0, 0.62, 0.12];

/** Four legs under a body whose hips are at a height. */
// prettier-ignore
function addLegs(model, { height, fore, hind, apart, thick }, coat, shank, hoof) {
  const legs = [];
  pair((side, name) => {
    const x = side * apart;
    for (const [end, z, bend, bulk] of [['Fore', fore, 0.035, 1], ['Hind', hind, -0.14, 1.45]]) {
      const [thigh, shin, foot] = ['thigh', 'shin', 'foot'].map((bone) => bone + end + name);
      const knee = [x, height * 0.46, z + bend * height];
      legs.push(addLeg(model, end + name, 'body', [x, height, z], knee, [x, 0.05, z - (bulk - 1) * 0.1]));
      const ankle = legs.at(-1).ankle;
      model.tube(5, [
        [[x * 0.8, height * 1.1, z], thick * 1.4, thick * 2.6 * bulk, 'body', thigh],
        [[x * 1.1, height * 0.8, z + (bulk - 1) * 0.05], thick * 1.7, thick * 2.5 * bulk, thigh],
        [knee, thick * 0.9, thick * 1.15, thigh, shin], [ankle, thick * 0.7, thick * 0.8, shin],
      ], (band) => (band < 2 ? coat : shank));
      model.tube(4, [[[x, 0.06, ankle[2] + 0.004], thick * 0.95, thick, foot], [[x, 0, ankle[2] + 0.004], thick * 1.2, thick * 1.7, foot]], hoof);
    }
  });
  return legs;
}

function addGaits(model, legs, { walk, run }, headDown) {
  const steps = (phase, gait, beats) => legs.map((leg, at) => stepOf(phase - beats[at], gait, leg));
  model.clip('walk', walk.seconds, (phase) => ({
    ...poseLegs(model, 'body', legs, steps(phase, walk, WALK_BEATS), { rise: -walk.crouch }),
    neck: { turn: [headDown * 0.6 + Math.sin(phase * 2 * TAU) * 0.05, 0, 0] },
    head: { turn: [-headDown * 0.4, 0, 0] },
    tail: { turn: [0, Math.sin(phase * TAU) * 0.2, 0] },
  }));
  model.clip('run', run.seconds, (phase) => {
    const rock = Math.sin((phase - 0.35) * TAU);
    const body = { rise: -run.crouch + Math.cos((phase - 0.92) * TAU) * 0.03, pitch: rock * 0.08 };
    return {
      ...poseLegs(model, 'body', legs, steps(phase, run, GALLOP_BEATS), body),
      neck: { turn: [headDown + rock * 0.06, 0, 0] },
      head: { turn: [-headDown * 0.8 - rock * 0.1, 0, 0] },
      tail: { turn: [0.75 + rock * 0.2, 0, 0] },
    };
  });
}

function addIdle(model, legs) {
  model.clip('idle', 4, (phase) => ({
    ...poseLegs(
      model,
      'body',
      legs,
      legs.map(() => STANDING),
      { rise: -0.006 + Math.sin(phase * 2 * TAU) * 0.004 },
    ),
    neck: { turn: [0, Math.sin(phase * TAU) * 0.22, 0] },
    head: { turn: [Math.sin(phase * 2 * TAU) * 0.05, Math.sin(phase * TAU) * 0.3, 0] },
    tail: { turn: [0, Math.sin(phase * 3 * TAU) * 0.25, 0] },
  }));
}

/** A fallow deer, about 1.5 m long. */
// prettier-ignore
export function deer() {
  const [coat, pale, dark, antler] = ['#a9713f', '#eadcc3', '#33261d', '#cdb996'];
  const model = new Animal('deer', { ground: coat, speck: '#f1e4cb', perMetre: 4 });
  model.bone('body', undefined, [0, 0.78, 0]);
  model.bone('neck', 'body', [0, 0.8, 0.36]);
  model.bone('head', 'neck', [0, 1.2, 0.6]);
  model.bone('tail', 'body', [0, 0.9, -0.52]);
  model.tube(8, [
    [[0, 0.82, -0.55], 0.06, 0.08, 'body'], [[0, 0.8, -0.45], 0.14, 0.155, 'body'], [[0, 0.785, -0.18], 0.15, 0.155, 'body'],
    [[0, 0.755, 0.1], 0.165, 0.19, 'body'], [[0, 0.775, 0.34], 0.135, 0.185, 'body'], [[0, 0.8, 0.47], 0.07, 0.1, 'body'],
  ], (band, up) => (band === 0 || up < -0.5 ? pale : [coat, band < 4 ? 'speckled' : 'painted']));
  model.tube(6, [
    [[0, 0.8, 0.33], 0.1, 0.14, 'body', 'neck'], [[0, 1, 0.5], 0.068, 0.088, 'neck'], [[0, 1.22, 0.6], 0.052, 0.062, 'neck', 'head'],
  ], (_, up) => (up < -0.7 ? pale : coat));
  model.tube(6, [
    [[0, 1.24, 0.53], 0.035, 0.04, 'head'], [[0, 1.24, 0.62], 0.072, 0.078, 'head'], [[0, 1.195, 0.75], 0.04, 0.048, 'head'],
    [[0, 1.175, 0.82], 0.03, 0.034, 'head'], [[0, 1.172, 0.845], 0.018, 0.018, 'head'],
  ], (band, up) => (band === 3 ? dark : up < -0.7 ? pale : coat));
  model.tube(4, [[[0, 0.91, -0.51], 0.03, 0.025, 'tail'], [[0, 0.82, -0.6], 0.045, 0.028, 'tail'], [[0, 0.72, -0.62], 0, 0, 'tail']], (_, up) => (up < -0.5 ? dark : pale));
  pair((side) => {
    const at = (x, y, z) => [[side * x, y, z], 'head'];
    const spike = (...points) => model.tube(3, points.map(([x, y, z, radius]) => [[side * x, y, z], radius, radius, 'head']), antler);
    model.face([at(0.05, 1.28, 0.58), at(0.11, 1.35, 0.56), at(0.19, 1.37, 0.53), at(0.13, 1.28, 0.56)], coat);
    model.eye([side * 0.069, 1.25, 0.665], 0.016, 'head', dark);
    spike([0.035, 1.29, 0.61, 0.016], [0.1, 1.42, 0.55, 0.015], [0.14, 1.56, 0.58, 0]);
    spike([0.055, 1.33, 0.59, 0.012], [0.08, 1.42, 0.68, 0]);
    spike([0.1, 1.42, 0.55, 0.012], [0.17, 1.51, 0.46, 0]);
  });
  const legs = addLegs(model, { height: 0.72, fore: 0.31, hind: -0.37, apart: 0.085, thick: 0.03 }, coat, '#c79a68', dark);
  addIdle(model, legs);
  model.clip('graze', 3, (phase) => ({
    ...poseLegs(model, 'body', legs, legs.map(() => STANDING), { rise: -0.035, pitch: 0.1 }),
    neck: { turn: [1.95 + Math.sin(phase * TAU) * 0.03, Math.sin(phase * TAU) * 0.1, 0] },
    head: { turn: [-0.95 + Math.sin(phase * 4 * TAU) * 0.06, 0, 0] },
    tail: { turn: [0, Math.sin(phase * 3 * TAU) * 0.3, 0] },
  }));
  addGaits(model, legs, {
    walk: { seconds: 0.9, stride: 0.85, duty: 0.62, lift: 0.09, crouch: 0.05 },
    run: { seconds: 0.45, stride: 2.6, duty: 0.25, lift: 0.26, crouch: 0.08 },
  }, 0.45);
  return model;
}

/** A grey wolf, about 1.6 m long with its tail. */
// prettier-ignore
export function wolf() {
  const [coat, back, pale, dark] = ['#8a8984', '#55565a', '#dcd6c8', '#1f1e20'];
  const model = new Animal('wolf');
  const shaded = (_, up) => (up > 0.6 ? back : up < -0.6 ? pale : coat);
  model.bone('body', undefined, [0, 0.6, 0]);
  model.bone('neck', 'body', [0, 0.65, 0.33]);
  model.bone('head', 'neck', [0, 0.79, 0.55]);
  model.bone('tail', 'body', [0, 0.68, -0.46]);
  model.tube(8, [
    [[0, 0.64, -0.5], 0.05, 0.06, 'body'], [[0, 0.62, -0.38], 0.115, 0.125, 'body'], [[0, 0.625, -0.16], 0.105, 0.115, 'body'],
    [[0, 0.59, 0.1], 0.14, 0.17, 'body'], [[0, 0.61, 0.3], 0.145, 0.185, 'body'], [[0, 0.71, 0.44], 0.135, 0.155, 'neck'],
    [[0, 0.79, 0.56], 0.09, 0.095, 'neck', 'head'],
  ], shaded);
  model.tube(6, [
    [[0, 0.8, 0.51], 0.07, 0.07, 'head'], [[0, 0.8, 0.6], 0.115, 0.1, 'head'], [[0, 0.785, 0.7], 0.056, 0.062, 'head'],
    [[0, 0.762, 0.81], 0.034, 0.038, 'head'], [[0, 0.768, 0.835], 0.018, 0.018, 'head'],
  ], (band, up) => (band === 3 ? dark : up < 0 ? pale : coat));
  model.tube(5, [
    [[0, 0.68, -0.45], 0.03, 0.03, 'body', 'tail'], [[0, 0.58, -0.6], 0.055, 0.06, 'tail'], [[0, 0.43, -0.7], 0.05, 0.055, 'tail'], [[0, 0.31, -0.74], 0, 0, 'tail'],
  ], (band) => (band === 2 ? dark : back));
  pair((side) => {
    model.tube(3, [[[side * 0.06, 0.86, 0.575], 0.045, 0.035, 'head'], [[side * 0.08, 0.98, 0.585], 0, 0, 'head']], back);
    model.eye([side * 0.066, 0.835, 0.668], 0.014, 'head', '#d9a12c');
  });
  const legs = addLegs(model, { height: 0.57, fore: 0.27, hind: -0.34, apart: 0.08, thick: 0.032 }, coat, '#b8ad98', pale);
  addIdle(model, legs);
  addGaits(model, legs, {
    walk: { seconds: 0.7, stride: 0.76, duty: 0.58, lift: 0.07, crouch: 0.045 },
    run: { seconds: 0.42, stride: 2.3, duty: 0.25, lift: 0.2, crouch: 0.075 },
  }, 0.4);
  return model;
}
