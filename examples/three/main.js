import { loadFlock } from 'flockwright';
import graph from 'flockwright/graphs/grazing-herd.json';
import * as THREE from 'three';
import { animalShape, makeStage } from './stage.js';

const { renderer, scene, camera } = makeStage();
const flock = await loadFlock(graph);

const [width, , depth] = flock.world.size;
const land = new THREE.PlaneGeometry(width, depth, 96, 96).rotateX(-Math.PI / 2);
const corners = land.attributes.position;
for (let at = 0; at < corners.count; at++) corners.setY(at, flock.groundHeight(corners.getX(at), corners.getZ(at)));
land.computeVertexNormals();
const ground = new THREE.Mesh(land, new THREE.MeshLambertMaterial({ color: '#79a257' }));

const [{ capacity, look }] = flock.species;
const herd = new THREE.InstancedMesh(
  animalShape(look.size),
  new THREE.MeshLambertMaterial({ color: look.colour }),
  capacity,
);
const fox = new THREE.Mesh(animalShape(2.2), new THREE.MeshLambertMaterial({ color: '#e2571e' }));
herd.frustumCulled = fox.visible = false;
scene.add(ground, herd, fox);

const picker = new THREE.Raycaster();
addEventListener('pointermove', ({ clientX, clientY }) => {
  picker.setFromCamera(new THREE.Vector2((clientX / innerWidth) * 2 - 1, 1 - (clientY / innerHeight) * 2), camera);
  const [hit] = picker.intersectObject(ground);
  flock.setPlayer(hit?.point.toArray());
  fox.visible = hit !== undefined;
  if (hit) fox.position.copy(hit.point);
});

const timer = new THREE.Timer();
const animal = new THREE.Object3D();
renderer.setAnimationLoop(() => {
  flock.advance(timer.update().getDelta());
  const { ids, positions, orientations } = flock.agents();
  for (let at = 0; at < ids.length; at++) {
    animal.position.fromArray(positions, at * 3);
    animal.quaternion.fromArray(orientations, at * 4);
    animal.updateMatrix();
    herd.setMatrixAt(at, animal.matrix);
  }
  herd.count = ids.length;
  herd.instanceMatrix.needsUpdate = true;
  renderer.render(scene, camera);
});

// To try things from the browser's console.
Object.assign(window, { flock, herd, ground, fox });
