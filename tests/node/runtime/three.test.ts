import { readFileSync } from 'node:fs';
import { Box3, Color, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { loadFlock } from '../../../src/runtime';
import { graphMeshes, speciesMesh } from '../../../src/three';
import { graph, node } from '../../support/graphs';
import { boxTriangles, meshFile } from '../../support/meshes';

const down = (x, z) => new Raycaster(new Vector3(x, 50, z), new Vector3(0, -1, 0));

test('a species’ mesh grows and shrinks with it, and a ray finds an agent’s id', async () => {
  const sheep = { count: 0, body: 'sheep', movement: 'walk', size: 2, colour: '#cc6633' };
  const flock = await loadFlock(graph({ herd: node('species', sheep) }));
  const mesh = await speciesMesh(flock);
  expect(mesh.count).toBe(0);
  const ids = flock.spawn([-20, -10, 0, 10, 20].map((x) => ({ position: [x, 0, 5] })));
  flock.remove([ids[1]]);
  mesh.update();
  const idUnder = (x) => mesh.idAt(down(x, 5).intersectObject(mesh)[0]?.instanceId);
  expect([-20, -10, 10, 20].map(idUnder)).toEqual([ids[0], undefined, ids[3], ids[4]]);
  expect(new Color().fromArray(mesh.instanceColor.array, 9).getHexString()).toBe('cc6633');
  expect(new Box3().setFromObject(mesh).min.y).toBeCloseTo(0, 1);
  await expect(speciesMesh(flock, 'hurd')).rejects.toThrow('Did you mean "herd"');
});

test('an instance shows the frame of the clip that its agent plays', async () => {
  const { model } = JSON.parse(readFileSync('examples/three/meadow.json', 'utf8')).nodes.deer.inputs;
  const deer = node('species', { count: 1, movement: 'walk', model, clips: { from: 'play' } });
  const flock = await loadFlock(graph({ deer, play: node('play-clip', { clip: 'graze' }) }));
  flock.step(40);
  const mesh = await speciesMesh(flock);
  const { frames } = (await flock.model()).clips.find(({ name }) => name === 'graze');
  const expected = frames[Math.floor(flock.agents().playing.phases[0] * (frames.length - 1))];
  const shader = { uniforms: {}, vertexShader: '' };
  mesh.material[0].onBeforeCompile(shader);
  const start = Math.floor(mesh.geometry.attributes.playing.getX(0)) * (expected.length / 3) * 4;
  const texels = shader.uniforms.agentFrames.value.image.data.subarray(start, start + (expected.length / 3) * 4);
  expect(texels.filter((_, at) => at % 4 < 3)).toEqual(expected);
});

test('the graph’s meshes stand where their nodes put them, without the hidden ones', async () => {
  const file = meshFile(boxTriangles([0, -5, 0], [4, 1, 2]));
  const flock = await loadFlock(
    graph({
      shed: node('mesh', { file, position: [10, 0, 0], turn: 90, scale: 2 }),
      fence: node('mesh', { file, look: 'hidden' }),
    }),
  );
  const group = await graphMeshes(flock);
  const { min, max } = new Box3().setFromObject(group);
  expect(group.children.map(({ name }) => name)).toEqual(['shed']);
  // Anticlockwise from above, its x axis comes to point along −z.
  expect([...min, ...max]).toEqual([10, -10, -8, 14, 2, 0].map((metres) => expect.closeTo(metres)));
});
