import { readTracks } from '../../src/formats/tracks/read';
import { AGENTS_CSV_HEADER, agentsCsvRows } from '../../src/formats/write-agents';
import { Simulation } from '../../src/simulation/simulation';
import { extentOf } from '../../src/study/tracks/describe';
import { placeTracks } from '../../src/study/tracks/place';

/** What `flockwright run --every` writes. */
export function csvOfRun(document, steps, every) {
  const simulation = new Simulation(document);
  const pieces = [AGENTS_CSV_HEADER];
  for (let step = 0; step <= steps; step += every) {
    simulation.step(step - simulation.steps);
    for (const [index, { name }] of simulation.species.entries())
      pieces.push(...agentsCsvRows(step, simulation.time, name, simulation.agents(index)));
  }
  return pieces.join('');
}

export function withTracks(document, text, options = {}, placing = {}) {
  const recording = readTracks(text, options);
  return placeTracks('tracks.csv', recording, extentOf(recording), document, placing).document;
}
