import { defineNode, float, input, procedure, self, vec3 } from '../../src/sdk';
import { weightInput, moverInput, metresInput } from '../shared/steering/inputs';
import { thePlayer } from '../shared/steering/mover';
import { OTHER_PLAYERS } from '../shared/steering/other-players';
import { heed, solidInput } from '../shared/solids/heeded-solids';
import { meshesAmong, withoutMeshes } from '../shared/solids/meshes';
import { forEachSolidNear, indexSolids } from '../shared/solids/solid-index';

export default defineNode({
  type: 'hide',
  title: 'Hide',
  help: 'Puts the nearest obstacle between itself and a threat. With none within its radius, it runs.',
  formula: 'Approach to the nearest point that lies margin behind an obstacle, as the threat sees it',
  keywords: ['cover', 'shelter', 'conceal', 'stealth'],
  hostValues: [OTHER_PLAYERS],
  inputs: {
    obstacles: input.many('obstacle', { isNeeded: true }),
    threat: moverInput(),
    radius: input.amount(40, 'm', [0, 100], { rate: 'constant', help: 'How far it looks for cover.' }),
    margin: metresInput(2, 10, 'How far behind the obstacle it waits.'),
    weight: weightInput(4),
    solid: solidInput('Stops at the surface any agent that runs into an obstacle, unless the weight is 0.'),
  },
  outputs: { force: 'vec3', covered: 'bool' },
  build(inputs, context) {
    const { obstacles, radius, margin, weight, threat = thePlayer(context) } = inputs;
    const index = indexSolids(withoutMeshes(obstacles), radius, context);
    const cover = meshesAmong(obstacles)?.cover(threat.position, radius, margin, context);
    const toCover = cover?.spot.sub(self.position).mul(self.freedom);
    heed(obstacles, inputs.solid.and(weight.gt(0)), context);
    const { gap, found } = procedure((block) => {
      const least = block.variable(cover?.isFound.select(toCover!.length(), 3e38) ?? float(3e38));
      const best = block.variable(toCover ?? vec3(0));
      forEachSolidNear(block, index, self.position, (solid, { centre, thicknessAlong, surfaceFrom }) => {
        const behind = centre.sub(threat.position).mul(self.freedom).unit();
        const toSpot = centre
          .add(behind.mul(thicknessAlong(behind).add(margin)))
          .sub(self.position)
          .mul(self.freedom);
        const isBetter = surfaceFrom(self.position)
          .distance.lt(radius)
          .and(toSpot.length().lt(solid.get(least)));
        solid.when(isBetter, (better) => {
          better.set(least, toSpot.length());
          better.set(best, toSpot);
        });
      });
      return { gap: block.get(best), found: block.get(least).lt(3e38) };
    });
    const away = self.position.sub(threat.position).mul(self.freedom).unit().mul(self.maxSpeed);
    // A quarter of the response rate is the fastest approach that does not overshoot.
    const desired = found.select(gap.mul(weight.div(self.mass).mul(0.25)).limit(self.maxSpeed), away);
    return {
      force: threat.present.select(desired.sub(self.velocity).mul(weight), 0),
      covered: threat.present.and(found).and(gap.length().le(margin)),
    };
  },
});
