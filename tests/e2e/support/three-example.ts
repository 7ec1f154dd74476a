import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { callOf } from '../../../scripts/programs';

/** A copy of examples/three outside the checkout, with the package installed from its tarball. */
export function installThreeExample() {
  const folder = mkdtempSync(join(tmpdir(), 'flockwright-meadow-'));
  const npm = (cwd, ...args) => execFileSync(...callOf('npm', args, { cwd, encoding: 'utf8' }));
  const packed = npm('.', 'pack', '--ignore-scripts', '--silent', '--pack-destination', folder);
  const tarball = packed.trim().split('\n').at(-1);
  npm(folder, 'install', '--prefix', '.', '--offline', '--ignore-scripts', '--no-audit', `./${tarball}`);
  cpSync('examples/three', folder, { recursive: true, filter: (path) => !/node_modules|dist/.test(path) });
  // Linked from the checkout, so that no network is needed.
  symlinkSync(resolve('node_modules/three'), join(folder, 'node_modules/three'), 'junction');
  return folder;
}

/** Stops the page's clock. `window.play(seconds)` then draws a frame that took so long, and waits for the worker. */
export const withHeldClock = (page) =>
  page.addInitScript(() => {
    const waiting = [];
    let now = 0;
    performance.now = () => now;
    window.requestAnimationFrame = (draw) => waiting.push(draw);
    window.play = async (seconds) => {
      now += seconds * 1000;
      for (const draw of waiting.splice(0)) draw(now);
      await window.flock.parameters;
    };
  });

/** Where a point of the world is on the page. */
export const pixelOf = (page, point) =>
  page.evaluate((place) => {
    const { x, y } = window.camera.position.clone().fromArray(place).project(window.camera);
    return [((x + 1) / 2) * innerWidth, ((1 - y) / 2) * innerHeight];
  }, point);

/** The animals of a species as three.js draws them on the next frame, with the frame of the model that each is at. */
export const drawn = (page, species) =>
  page.evaluate(async (name) => {
    await window.play(0);
    const mesh = window[name];
    return Array.from({ length: mesh.count }, (_, at) => ({
      id: mesh.idAt(at),
      position: [...mesh.instanceMatrix.array.subarray(at * 16 + 12, at * 16 + 15)],
      frame: mesh.geometry.attributes.playing.getX(at),
    }));
  }, species);
