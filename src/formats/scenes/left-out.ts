import { Primitive, type Node, type Root } from '@gltf-transform/core';
import { formatCount } from '../../document/limits';

export function counted(count: number, thing: string, things = `${thing}s`): string {
  return `${formatCount(count)} ${count === 1 ? thing : things}`;
}

export function inWords(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

/** What a still scene of triangles has no room for. */
export function leftOutOf(root: Root, nodes: readonly Node[], others: readonly string[]): string[] {
  const primitives = nodes.flatMap((node) => node.getMesh()?.listPrimitives() ?? []);
  const points = primitives.filter((primitive) => primitive.getMode() === Primitive.Mode.POINTS).length;
  const lines = primitives.filter((primitive) => primitive.getMode() < Primitive.Mode.TRIANGLES!).length - points;
  const counts: [count: number, thing: string, things?: string][] = [
    [nodes.filter((node) => node.getExtension('KHR_lights_punctual')).length, 'light'],
    [nodes.filter((node) => node.getCamera()).length, 'camera'],
    [root.listAnimations().length, 'animation'],
    [points, 'set of points', 'sets of points'],
    [lines, 'set of lines', 'sets of lines'],
  ];
  const things = [...counts.filter(([count]) => count > 0).map((each) => counted(...each)), ...others];
  const canMove = nodes.some((node) => node.getSkin()) || primitives.some((each) => each.listTargets().length > 0);
  return [
    ...(things.length > 0 ? [`Left out: ${inWords(things)}.`] : []),
    ...(canMove ? ['Its skinned or morphing shapes stand still, in the pose that the file gives.'] : []),
  ];
}
