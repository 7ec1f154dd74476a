// Plain three.js: nothing here knows of the flock.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

export const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
export const scene = new THREE.Scene();
export const camera = new THREE.PerspectiveCamera(34, 1, 1, 400);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const sun = new THREE.DirectionalLight('#fff0d4', 2.6);
sun.position.set(-30, 42, 22);
sun.castShadow = true;
sun.shadow.normalBias = 0.08;
sun.shadow.mapSize.set(2048, 2048);
Object.assign(sun.shadow.camera, { left: -40, right: 40, top: 34, bottom: -34, far: 110 });
scene.add(sun, new THREE.HemisphereLight('#dcecff', '#8a8560', 1.4));

camera.position.set(-6, 36, 60);
const controls = new OrbitControls(camera, renderer.domElement);
Object.assign(controls, { maxPolarAngle: 1.45, minDistance: 8, maxDistance: 140, zoomToCursor: true });
controls.target.set(0, -3, 1);
controls.update();

function fit() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.75);
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();

/** Calls back with the ray under each click that did not drag the view. */
export function onClick(listener) {
  let pressed;
  renderer.domElement.addEventListener('pointerdown', (event) => (pressed = event));
  renderer.domElement.addEventListener('click', ({ x, y }) => {
    if (Math.hypot(x - pressed.x, y - pressed.y) > 4) return;
    const picker = new THREE.Raycaster();
    picker.setFromCamera(new THREE.Vector2((x / innerWidth) * 2 - 1, 1 - (y / innerHeight) * 2), camera);
    listener(picker);
  });
}

/** A hidden ring, to lay on the ground. */
export function addRing(radius, color) {
  const shape = new THREE.RingGeometry(radius, radius + 0.18, 32).rotateX(-Math.PI / 2).translate(0, 0.2, 0);
  const ring = new THREE.Mesh(shape, new THREE.MeshBasicMaterial({ color }));
  ring.visible = false;
  scene.add(ring);
  return ring;
}
