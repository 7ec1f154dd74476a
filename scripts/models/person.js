import { addLeg, poseLegs, STANDING, stepOf } from './legs.js';
import { Animal, pair, TAU } from './rig-kit.js';

const SKIN = '#d9a583';
const HAIR = '#3d2a1e';
const TROUSERS = '#39465e';
const SHOES = '#26221f';
const TOE = 0.17;

export const PERSON_GAITS = {
  walk: { seconds: 1.02, stride: 1.36, duty: 0.56, lift: 0.07, roll: 0.6, toe: TOE, behind: 0.07 },
  run: { seconds: 0.7, stride: 2.4, duty: 0.3, lift: 0.3, roll: 0.7, toe: TOE, behind: 0.1 },
};

/** 1.75 m tall. The shirt has no colour of its own. */
// prettier-ignore
export function person() {
  const model = new Animal('person');
  model.bone('hips', undefined, [0, 0.94, 0]);
  model.bone('chest', 'hips', [0, 1.08, 0]);
  model.bone('head', 'chest', [0, 1.5, 0]);
  model.tube(8, [
    [[0, 0.83, 0], 0.13, 0.085, 'hips'], [[0, 0.97, 0], 0.175, 0.115, 'hips'], [[0, 1.12, 0], 0.16, 0.105, 'hips', 'chest'],
    [[0, 1.33, 0.005], 0.19, 0.125, 'chest'], [[0, 1.44, 0], 0.2, 0.095, 'chest'], [[0, 1.49, 0], 0.06, 0.055, 'chest'],
  ], (band) => (band === 0 ? TROUSERS : undefined));
  // Going up, the face that looks "up" is the one that looks back.
  model.tube(8, [
    [[0, 1.47, 0], 0.048, 0.048, 'chest'], [[0, 1.535, 0.005], 0.048, 0.052, 'head'], [[0, 1.555, 0.02], 0.068, 0.085, 'head'],
    [[0, 1.62, 0.012], 0.088, 0.103, 'head'], [[0, 1.685, 0.008], 0.092, 0.108, 'head'], [[0, 1.73, 0.004], 0.072, 0.088, 'head'],
    [[0, 1.75, 0], 0.03, 0.04, 'head'],
  ], (band, back) => (band >= 4 || (band === 3 && back > -0.5) || (band === 2 && back > 0.5) ? HAIR : SKIN));
  const legs = [];
  pair((side, name) => {
    const [thigh, shin, foot, arm, forearm] = ['thigh', 'shin', 'foot', 'arm', 'forearm'].map((bone) => bone + name);
    const x = side * 0.09;
    legs.push(addLeg(model, name, 'hips', [x, 0.92, 0], [x, 0.5, 0.02], [x, 0.08, 0]));
    model.tube(6, [
      [[x, 0.93, 0], 0.085, 0.1, 'hips', thigh], [[x, 0.74, 0.01], 0.08, 0.088, thigh], [[x, 0.5, 0.02], 0.058, 0.064, thigh, shin],
      [[x, 0.34, 0.005], 0.056, 0.064, shin], [[x, 0.07, 0], 0.042, 0.046, shin],
    ], TROUSERS);
    const root = Math.SQRT2;
    model.tube(4, [
      [[x, 0.045, -0.065], 0.04 * root, 0.045 * root, foot], [[x, 0.045, 0.05], 0.048 * root, 0.045 * root, foot],
      [[x, 0.02, TOE], 0.04 * root, 0.02 * root, foot],
    ], SHOES);
    model.bone(arm, 'chest', [side * 0.2, 1.41, 0]);
    model.bone(forearm, arm, [side * 0.24, 1.13, -0.01]);
    model.tube(5, [
      [[side * 0.19, 1.455, 0], 0.035, 0.045, arm], [[side * 0.215, 1.38, 0], 0.056, 0.06, arm], [[side * 0.24, 1.13, -0.01], 0.043, 0.046, arm, forearm],
      [[side * 0.245, 0.92, 0], 0.031, 0.034, forearm], [[side * 0.245, 0.86, 0.005], 0.026, 0.046, forearm], [[side * 0.24, 0.78, 0.005], 0.014, 0.026, forearm],
    ], (band) => (band >= 3 ? SKIN : undefined));
  });

  const upperBody = (phase, swing, elbow) => {
    const beat = Math.cos(phase * TAU);
    const pose = { chest: { turn: [0, beat * swing * 0.22, 0] }, head: { turn: [0, -beat * swing * 0.2, 0] } };
    pair((side, name) => {
      pose[`arm${name}`] = { turn: [side * beat * swing + elbow * 0.15, 0, 0] };
      pose[`forearm${name}`] = { turn: [-elbow + side * beat * swing * 0.4, 0, 0] };
    });
    return pose;
  };
  model.clip('idle', 4, (phase) => ({
    ...poseLegs(model, 'hips', legs, [STANDING, STANDING], { rise: -0.003 }),
    ...upperBody(phase, 0.025, 0.15),
    chest: { turn: [Math.sin(phase * TAU) * 0.015, Math.sin(phase * TAU) * 0.05, 0] },
    head: { turn: [0, Math.sin(phase * TAU) * 0.3, 0] },
  }));
  const { walk, run } = PERSON_GAITS;
  const steps = (phase, gait) => legs.map((leg, at) => stepOf(phase + at / 2, gait, leg));
  model.clip('walk', walk.seconds, (phase) => ({
    ...poseLegs(model, 'hips', legs, steps(phase, walk), { rise: -0.034 - 0.026 * Math.cos(phase * 2 * TAU), pitch: 0.04 }),
    ...upperBody(phase, 0.36, 0.3),
  }));
  model.clip('run', run.seconds, (phase) => ({
    ...poseLegs(model, 'hips', legs, steps(phase, run), { rise: -0.045 - 0.03 * Math.cos((phase - 0.13) * 2 * TAU), pitch: 0.18 }),
    ...upperBody(phase + 0.08, 0.65, 1.45),
  }));
  return model;
}
