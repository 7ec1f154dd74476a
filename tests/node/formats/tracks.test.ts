import { expect, test } from 'vitest';
import { packTracks, unpackTracks } from '../../../src/document/packed-tracks';
import { looksLikeTracks } from '../../../src/formats/tracks/header';
import { readTracks } from '../../../src/formats/tracks/read';
import { seeded } from '../../support/graphs';

/** Each sample as [time, x, y, z], track by track. */
function samplesOf(text, options) {
  const { starts, times, positions } = readTracks(text, options).species[0].tracks;
  const sample = (at) => [times, ...positions].map((column) => Number(column[at].toFixed(4)));
  const all = Array.from(times, (_, at) => sample(at));
  return Array.from(starts.slice(1), (end, track) => all.slice(starts[track], end));
}

// One walks east along y = 2, and another starts later and walks north, which is towards our lower z.
// prettier-ignore
const TWO = [[[0, 1, 0, -2], [0.5, 1.5, 0, -2], [1, 2, 0, -2]], [[0.5, -1, 0, 0], [1, -1, 0, -0.75]]];

test.each([
  ['plain', 'id,time,x,y\n1,0,1,2\n1,0.5,1.5,2\n1,1,2,2\n2,0.5,-1,0\n2,1,-1,0.75'],
  ['unsorted, with text ids', 'y,x,t,name\n0.75,-1,8,b10\n2,2,8,b9\n2,1,7,b9\n0,-1,7.5,b10\n2,1.5,7.5,b9\n'],
  ['with NaN, gaps and a repeat', 'id,t,x,y\n1,0,1,2\n1,.25,NaN,NA\n1,.5,1.5,2\n1,.5,1.5,2\n\n1,1,2,2\n2,0,,\n2,.5,-1,0\n2,1,-1,.75'],
  ['from a German spreadsheet', '\uFEFFVersuch 3\r\nID;Time [ms];X [mm];Y [mm]\r\n1;0;1000;2000\r\n1;500;1500,0;2000\r\n1;1000;2000;2000\r\n2;500;-1000;0\r\n2;1000;-1000;750\r\n'],
  ['with a name whose accent is written in two ways', 'species,id,t,x,y\nmo\u0308we,1,0,1,2\nmöwe,1,.5,1.5,2\nmöwe,1,1,2,2\nmöwe,2,.5,-1,0\nmo\u0308we,2,1,-1,.75'],
  ['from PeTrack', '# PeTrack project: a.pet\n# framerate: 16 fps\n# z: can be 3d position or height of person\n# id frame x/cm y/cm z/cm\n1 32 100 200 176\n1 40 150 200 177\n1 48  200 200 176\n2 40 -100 0 160\n2 48 -100 75 161\n'],
  ['from JuPedSim', '#framerate: 2.00\n#ID: the agent ID\n#X,Y,Z: the agents coordinates (in metres)\n\n#ID\tFR\tX\tY\tZ\tA\n1\t0\t1\t2\t0\t9\n1\t1\t1.5\t2\t0\t9\n2\t1\t-1\t0\t0\t9\n1\t2\t2\t2\t0\t9\n2\t2\t-1\t0.75\t0\t9\n'],
  ['with dates', 'tag,timestamp,x,y\na,2024-03-01T23:59:59.5Z,1,2\na,2024-03-02 00:00:00,1.5,2\na,2024-03-02T01:00:00.5+01:00,2,2\nb,2024-03-02T00:00:00Z,-1,0\nb,2024-03-02T00:00:00.5Z,-1,0.75'],
  ['with no headings', '1 0 100 200 170\n1 5 150 200 170\n1 10 200 200 170\n2 5 -100 0 170\n2 10 -100 75 170', { fps: 10 }],
  ['in pixels', 'wer,bild,u_px,v_px\n1,0,4,-8\n1,1,6,-8\n1,2,8,-8\n2,1,-4,0\n2,2,-4,-3', { fps: 2, unit: 0.25, axes: 'picture', columns: { id: 'wer', frame: '2', x: 'u_px', y: 'V_PX' } }],
  ['cut to a span', 'id,time,x,z\n1,0,9,9\n1,3,1,-2\n1,3.5,1.5,-2\n1,4,2,-2\n2,3.5,-1,0\n2,4,-1,-0.75\n3,5,0,0', { between: [3, 4] }],
])('a file that is %s gives the same tracks', (_, text, options = {}) => {
  expect(samplesOf(text, options)).toEqual(TWO);
}); // prettier-ignore

/** Two fish that swim a centimetre a frame, one of them through 0, 0. `spoil` may give other cells for x and y. */
function swimming(spoil) {
  const rowsAt = (_, frame) => [0, 30].map((y, id) => `${id},${frame},${spoil(frame, id) ?? [frame - 50, y]}`);
  return `# 25 fps\nid,frame,x_cm,y_cm\n${Array.from({ length: 100 }, rowsAt).flat().join('\n')}`;
}

test.each([
  ['-1,-1', (frame) => frame < 9 || (frame > 70 && frame < 90), /\(-1, -1\) are taken for lost.*: 28/],
  ['9999,9999', (frame) => frame % 3 > 0, /taken for lost.*: 66/],
  ['40,-25', (frame) => [10, 20, 21].includes(frame), /leap far.*: 3/],
])('rows at %s, where the fish was not, are gaps', (cells, isLost, remark) => {
  const spoiled = (written) => swimming((frame, id) => (id === 1 && isLost(frame) ? written : undefined));
  expect(samplesOf(spoiled(cells))).toEqual(samplesOf(spoiled(',')));
  expect(readTracks(spoiled(cells)).remarks).toEqual([expect.stringMatching(remark)]);
  const kept = readTracks(spoiled(cells), { strays: 'keep' });
  expect(kept.species[0].tracks.times).toEqual(readTracks(swimming(() => undefined)).species[0].tracks.times);
  expect(kept.remarks).toEqual([expect.stringMatching('strays are kept')]);
});

test('0, 0 is a place for one who swims through it, and a mark where they leap to it', () => {
  expect(readTracks(swimming(() => undefined)).remarks).toEqual([]);
  const lost = swimming((frame) => (frame % 10 === 5 ? '0,0' : undefined));
  expect(readTracks(lost).remarks).toEqual([expect.stringContaining('(0, 0) are taken for lost')]);
});

test('one who mostly rests, and darts to and fro over whole pixels, loses no row', () => {
  const xAt = (frame) => (frame < 400 ? frame % 2 : 10 * (50 - Math.abs((frame % 100) - 50)));
  const rows = Array.from({ length: 600 }, (_, frame) => `1,${frame},${xAt(frame)},250`);
  expect(readTracks(`id,frame,x,y\n${rows.join('\n')}`, { fps: 25 }).remarks).toEqual([]);
});

test('the upright axis is guessed, said and can be corrected', () => {
  const text = 'id,time,x,y,z\n1,0,1,-2,3\n1,0.5,2,2,4';
  expect(readTracks(text).assumed.axes).toMatch('z is up');
  expect(samplesOf(text)[0][0]).toEqual([0, 1, 3, 2]);
  expect(samplesOf(text, { axes: 'y-up' })[0][0]).toEqual([0, 1, -2, 3]);
  expect(readTracks('id,time,x,y,z\n1,0,1,3,-2\n1,0.5,2,4,2').assumed.axes).toMatch('y is up');
});

test('what is assumed or left out is said', () => {
  const { assumed, remarks } = readTracks(
    'id,t,x,y,vx,vy\n1,0,500000,0,9,0\n1,1,500001,0,9,0\n1,2,,,,\nTotal,1,500001,0,,',
  );
  expect(assumed.unit).toMatch('taken for metres');
  expect(assumed.fps).toMatch('taken for seconds');
  expect(remarks.join()).toMatch(/left out: 1.*"Total".*500001 is taken off each x.*do not agree/);
});

test.each([
  ['id,frame,x,y\n1,0,0,0\n1,1,1,1', 'how many there are a second'],
  ['id,time,x_px,y_px\n1,0,0,0\n1,1,1,1', 'length of its unit'],
  ['id,time,lat,lon\n1,0,0,0\n1,1,1,1', 'Project them'],
  ['time,x1,y1,x2,y2\n0,0,0,1,1\n1,1,1,2,2', 'a row for each id'],
  ['id,x,y\n1,0,0\n2,1,1', 'no column of times'],
  ['time,x,y\n0,0,0\n0,1,1\n1,0,1\n1,2,2', 'Rows 2 and 3 put'],
  ['id,time,x,y\n1,0,0,0\n2,0,1,1', 'no track to play'],
  ['id,time,x,y\n1,0,0,0\n1,1,one,1', 'Row 3: "one"'],
  ['id,time,x,y\n1,0,0,0\n1,1,1,5,1', 'decimal commas'],
])('%j is refused', (text, reason) => {
  expect(() => readTracks(text)).toThrow(reason);
});

test('too many rows are refused before any is read', () => {
  expect(() => readTracks(`id,t,x,y\n1,0,bad,0\n${'1\n'.repeat(2_000_002)}`)).toThrow('limit of 2,000,000 rows');
});

test('a table of agents at one time is not taken for tracks', () => {
  expect(looksLikeTracks('step,time,species,id,x,y,z\n5,0.1,a,0,1,2,3\n5,0.1,a,1,1,2,3\n')).toBe(false);
  expect(looksLikeTracks('step,time,species,id,x,y,z\n0,0,a,0,1,2,3\n5,0.1,a,0,1,2,3\n')).toBe(true);
});

test('packing loses nothing, and measured walks take under five bytes a sample', () => {
  const random = seeded(1);
  const rows = Array.from({ length: 2000 }, (_, at) => [at >> 8, at & 255, (at & 255) * 5 + random(), random() * 3]);
  const textWith = (write) => `id,frame,x/cm,y/cm\n${rows.map((row) => row.map(write).join()).join('\n')}`;
  const sizes = [(value) => value.toFixed(1), String].map((write) => {
    const { tracks } = readTracks(textWith(write), { fps: 25 }).species[0];
    const file = packTracks('a', tracks);
    expect(unpackTracks(file)).toEqual(tracks);
    return (file.data.length * 0.75) / rows.length;
  });
  expect(sizes[0]).toBeLessThan(5);
});
