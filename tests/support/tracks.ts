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

/** A run's file as a tracker would give it: only ids, frames and positions, in centimetres and with z up. */
export function asMeasured(csv, every) {
  const rows = csv.trim().split('\n').slice(1);
  const lines = rows.map((row) => {
    const [step, , , id, x, y, z] = row.split(',');
    return [`bird ${id}`, step / every, ...[x, -z, y].map((metres) => (metres * 100).toFixed(1))].join();
  });
  return `track_id,frame,x (cm),y (cm),z (cm)\n${lines.join('\n')}\n`;
}

export function withTracks(document, text, options = {}, placing = {}) {
  const recording = readTracks(text, options);
  return placeTracks('tracks.csv', recording, extentOf(recording), document, placing).document;
}
