import { graphMeshes, speciesMesh } from 'flockwright/three';
import { loadFlockInWorker } from 'flockwright/worker';
import { Timer } from 'three';
import { cart, driveCart } from './cart.js';
import graph from './meadow.json';
import { addRing, camera, onClick, renderer, scene } from './stage.js';

const flock = await loadFlockInWorker(graph);
const level = await graphMeshes(flock);
const deer = await speciesMesh(flock, 'deer');
const wolves = await speciesMesh(flock, 'wolves');
scene.add(level, deer, wolves, cart);
level.updateMatrixWorld();

const element = (id) => document.getElementById(id);
const say = (news) => (element('news').textContent = news);
addEventListener('unhandledrejection', ({ reason }) => say(reason.message));
const ring = addRing(1.1, '#ffffff');
const flag = addRing(0.5, '#ffd23f');
// Serials, since a fawn takes over the id of a deer that has died.
let game = { chosen: undefined, goal: undefined, caught: 0 };
let isPaused = false;

onClick(async (picker) => {
  const { origin, direction } = picker.ray;
  const [hit] = await flock.onRay(origin.toArray(), direction.toArray(), { radius: 0.8 }, 'deer');
  const goal = picker.intersectObject(level)[0]?.point.toArray();
  if (hit) {
    game = { ...game, chosen: hit.serial, goal: undefined };
    say(`Deer ${hit.id} is listening. Click where it should go.`);
  } else if (goal && game.chosen !== undefined) {
    await flock.order(game.chosen, goal, 'deer');
    game.goal = goal;
    say('It is on its way.');
  }
});

await flock.on('arrived', ({ species, id, serial }) => {
  if (species === 'deer' && serial === game.chosen && game.goal) say(`Deer ${id} has arrived.`);
});
await flock.on('ate', ({ id, other }) => {
  game.caught++;
  say(`Wolf ${id} caught deer ${other.id}.`);
});

element('save').onclick = async () => {
  localStorage.setItem('meadow', JSON.stringify({ flock: await flock.save(), game }));
  say('Saved.');
};
element('load').onclick = async () => {
  const saved = JSON.parse(localStorage.getItem('meadow'));
  if (!saved) return say('Nothing has been saved yet.');
  await flock.load(saved.flock);
  game = saved.game;
  say('Loaded.');
};
element('pause').onclick = ({ target }) => {
  isPaused = !isPaused;
  target.ariaPressed = isPaused;
};

function markChosen() {
  const { serials, positions } = flock.agents('deer');
  const at = serials.indexOf(game.chosen);
  if (at < 0) game.chosen = game.goal = undefined;
  else ring.position.fromArray(positions, at * 3);
  if (game.goal) flag.position.fromArray(game.goal);
  ring.visible = at >= 0;
  flag.visible = game.goal !== undefined;
}

const timer = new Timer();
renderer.setAnimationLoop(() => {
  const seconds = timer.update().getDelta();
  const box = driveCart(flock.time, level);
  // Nothing waits for the worker: a frame shows the latest poses that have come.
  void flock.setObstacles([box]);
  void flock.setPlayer(box.centre);
  if (!isPaused) void flock.advance(seconds);
  deer.update();
  wolves.update();
  markChosen();
  element('count').textContent = `${deer.count} deer, ${wolves.count} wolves, ${game.caught} caught`;
  renderer.render(scene, camera);
});

// To try things from the browser's console.
Object.assign(window, { flock, level, deer, wolves, cart, camera });
