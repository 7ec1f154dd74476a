import { quote, warning, type Problem } from '../../document/problems';
import type { Scenery } from '../../ir/scene';
import type { GraphBuild } from '../build';

const ONE_A_SCENE = ['sky', 'camera'];

/** Warns on each sky or camera after the first, which is the one that counts. */
export function secondSettings({ parts }: GraphBuild): Problem[] {
  return ONE_A_SCENE.flatMap((kind) => {
    const [first, ...others] = parts.scenery
      .filter(({ item }) => (item as Pick<Scenery, 'kind'>).kind === kind)
      .map(({ node }) => node.path);
    return others.map((path) =>
      warning('no-effect', `A scene has one ${kind}, and ${quote(first![0]!)} sets it. Mute one of the two.`, { path }),
    );
  });
}
