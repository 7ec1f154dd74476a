import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export function makeStage() {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(40, 1, 1, 500);
  const sun = new THREE.DirectionalLight('#fff3dd', 2.2);
  sun.position.set(-3, 3, 2);
  scene.background = new THREE.Color('#c4def2');
  scene.add(sun, new THREE.HemisphereLight('#dcecff', '#55603f', 1.1));
  camera.position.set(0, 52, 78);
  camera.lookAt(0, 0, 4);
  const fit = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', fit);
  fit();
  document.body.append(renderer.domElement);
  return { renderer, scene, camera };
}

/** It faces +z and stands on y = 0, as the runtime's orientations expect of any model. */
export function animalShape(length) {
  const box = (size, place) => new THREE.BoxGeometry(...size).translate(...place);
  const legs = [-0.12, 0.12].flatMap((x) => [-0.28, 0.24].map((z) => box([0.08, 0.36, 0.08], [x, 0.18, z])));
  const body = [box([0.36, 0.32, 0.76], [0, 0.5, 0]), box([0.2, 0.2, 0.3], [0, 0.74, 0.44])];
  return mergeGeometries([...body, ...legs]).scale(length, length, length);
}
