import {
  AlignmentBehavior,
  CellSpacePartitioning,
  CohesionBehavior,
  EntityManager,
  SeparationBehavior,
  Vehicle,
} from 'yuka';
import { RULES, type Contender, type Workload } from '../workload';

/** Yuka's own three rules and cell index. Its formulas differ from ours, so only its time is compared. */
export function yukaFlock({ count, side, start }: Workload): Contender {
  const manager = new EntityManager();
  // Yuka finds cells by testing every one, so fewer and wider cells suit it. This many measured fastest.
  const cells = Math.max(1, Math.round(side / (2.2 * RULES.radius)));
  manager.spatialIndex = new CellSpacePartitioning(side, side, side, cells, cells, cells);
  const behaviours = [new SeparationBehavior(), new AlignmentBehavior(), new CohesionBehavior()];
  const vehicles = Array.from({ length: count }, (_, id) => {
    const vehicle = new Vehicle();
    vehicle.position.fromArray([...start.positions.subarray(id * 3, id * 3 + 3)]).y -= side / 2;
    vehicle.velocity.fromArray([...start.velocities.subarray(id * 3, id * 3 + 3)]);
    Object.assign(vehicle, { maxSpeed: RULES.maxSpeed, updateNeighborhood: true, neighborhoodRadius: RULES.radius });
    for (const behaviour of behaviours) vehicle.steering.add(behaviour);
    manager.add(vehicle);
    return vehicle;
  });
  return {
    step: () => void manager.update(RULES.timeStep),
    finish() {},
    velocities: () => Float32Array.from(vehicles.flatMap(({ velocity }) => [velocity.x, velocity.y, velocity.z])),
    dispose: () => void manager.clear(),
  };
}
