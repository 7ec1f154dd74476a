import type { Work } from '../../../src/sdk';
import { checksumOf } from '../routes/checksum';
import { tablesOf } from './floor-tables';
import { findIslands } from './islands';
import { trianglesOf } from './level-triangles';
import { NONE, type Floor, type Level } from './level';
import { openLandWarning } from './open-land';
import { metres, narrowestWay, surveyOf } from './survey';
import { carve } from './voxels';

export function* buildFloor(level: Level): Work<Floor> {
  const mesh = trianglesOf(level.obstacles);
  const survey = surveyOf(level, mesh);
  const carved = yield* carve(level, mesh, survey);
  yield;
  const islands = findIslands(carved, level, survey);
  const tables = yield* tablesOf(islands, carved.standing, mesh, survey);
  const { surface, home, reaches } = islands;
  const { gait } = survey;
  const narrowest = narrowestWay(survey.grid.cell, survey.margin);
  const nowhere = `There is nowhere to stand that is ${metres(narrowest)} wide and ${metres(gait.headroom)} high, and no steeper than ${gait.steepest}°. Check the Mesh's "scale" and the species' size, or turn "ground" on.`;
  return {
    ...tables,
    gait,
    narrowest,
    surface,
    home,
    reaches,
    checksum: checksumOf(tables.table),
    terrain: level.hasGround ? level.terrain : undefined,
    warning: survey.warning ?? (home === NONE ? nowhere : openLandWarning(level, carved.standing, survey)),
  };
}
