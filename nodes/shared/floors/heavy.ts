// All that only a running level needs. It is fetched on demand, with the library that it uses.
export { buildFloor } from './build-floor';
export { planRoutes } from './plan-routes';
