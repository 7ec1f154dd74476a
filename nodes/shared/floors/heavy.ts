// All that only a running level needs. It is fetched on demand, with the library that it uses.
export { buildFloor } from './build-floor';
export { draped, edgesOf, onFloor, routeOf } from './drape';
export { floorDemand } from './floor-demand';
export { planRoutes } from './plan-routes';
