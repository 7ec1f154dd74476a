// The jobs that give agents places, which are fetched together.
export { startPlaces } from './start-places';
export { seatAgents } from './seating';
