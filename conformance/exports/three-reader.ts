import { AnimationMixer, LoopOnce, Texture, Vector3, type Mesh, type Object3D } from 'three';
import { GLTFLoader, type GLTF } from 'three/examples/jsm/loaders/GLTFLoader.js';
import type { Sighting } from './truth';

export interface OpenedGlb {
  readonly scene: Object3D;
  readonly clips: number;
  readonly duration: number;
  readonly agents: readonly Mesh[];
  /** Plays the first clip to a time. */
  readonly sight: (seconds: number) => Sighting[];
}

/** Node cannot decode pictures, so its textures are empty. */
export function loadInThree(file: Uint8Array): Promise<GLTF> {
  const loader = new GLTFLoader().register(() => ({
    name: 'empty',
    loadTexture: () => Promise.resolve(new Texture()),
  }));
  return loader.parseAsync(new Uint8Array(file).buffer, '');
}

export async function openInThree(file: Uint8Array): Promise<OpenedGlb> {
  const { scene, animations } = await loadInThree(file);
  const agents: Mesh[] = [];
  scene.traverse((object) => 'id' in object.userData && agents.push(object as Mesh));
  const mixer = new AnimationMixer(scene);
  const action = mixer.clipAction(animations[0]!).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  const sight = (seconds: number): Sighting[] => {
    action.reset().play();
    mixer.setTime(seconds);
    return agents
      .filter(({ scale }) => scale.x > 0)
      .map((agent) => ({
        ...(agent.userData as { species: string; id: number }),
        position: agent.getWorldPosition(new Vector3()).toArray(),
        ahead: agent.getWorldDirection(new Vector3()).toArray(),
      }));
  };
  return { scene, clips: animations.length, duration: animations[0]!.duration, agents, sight };
}
