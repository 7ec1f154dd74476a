// The game's own object, which the flock knows only as a box.
import * as THREE from 'three';

/** Half the width and the depth of its oval track, in metres. */
const TRACK = [19, 11];
const SECONDS_A_LAP = 30;
const WHEEL = 0.55;

export const cart = new THREE.Group();

function add(shape, color, ...position) {
  const part = new THREE.Mesh(shape, new THREE.MeshStandardMaterial({ color, flatShading: true }));
  part.position.set(...position);
  part.castShadow = true;
  cart.add(part);
  return part;
}

const roll = (radius, length, sides) => new THREE.CylinderGeometry(radius, radius, length, sides).rotateZ(Math.PI / 2);
add(new THREE.BoxGeometry(1.5, 0.6, 3.2), '#b8432f', 0, 0.9, 0);
add(roll(0.78, 2.1, 10).rotateY(Math.PI / 2), '#f3e9d2', 0, 1.4, -0.45);
add(new THREE.BoxGeometry(1.2, 0.3, 0.45), '#6b4a2e', 0, 1.35, 1);
const wheels = [-0.85, 0.85].flatMap((x) => [-1, 1].map((z) => add(roll(WHEEL, 0.16, 9), '#4a3423', x, WHEEL, z)));

const plumb = new THREE.Raycaster(new THREE.Vector3(), new THREE.Vector3(0, -1, 0));

function onTrack(seconds, level) {
  const angle = (seconds / SECONDS_A_LAP) * 2 * Math.PI;
  plumb.ray.origin.set(-Math.cos(angle) * TRACK[0], 2, Math.sin(angle) * TRACK[1]);
  return plumb.intersectObject(level)[0].point;
}

/** Its place follows from the time, so a saved game needs nothing more for it. Returns the box that it fills. */
export function driveCart(seconds, level) {
  const [back, front] = [onTrack(seconds - 0.3, level), onTrack(seconds + 0.3, level)];
  cart.position.lerpVectors(back, front, 0.5);
  cart.lookAt(front);
  for (const wheel of wheels) wheel.rotation.x = (seconds * 3.2) / WHEEL;
  const { x, y, z } = cart.position;
  const yaw = Math.atan2(front.x - back.x, front.z - back.z);
  return { shape: 'box', centre: [x, y + 1, z], half: [0.95, 1, 1.6], yaw };
}
