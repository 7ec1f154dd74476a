import type { Pass, Program, Tally } from '../../ir/plan';
import { tallyCount } from '../across-rows';
import type { Device, Target, Texture } from './device';
import { TOTALS_SHIFT } from './glsl';
import { Layers, release } from './layers';
import { MergeSort } from './sorter';
import { FAN_IN, SHADERS } from './sources';

const HOW = ['sum', 'min', 'max'];

/** The totals of a program's tallies, a texel each. They never leave the GPU. */
export class Totals {
  readonly texture: Texture;
  readonly target: Target;

  constructor(
    private readonly device: Device,
    program: Program,
  ) {
    this.texture = device.texture(device.gl.RGBA32F, tallyCount(program), undefined, TOTALS_SHIFT);
    this.target = device.target([{ texture: this.texture }]);
  }

  dispose(): void {
    release(this.device.gl, [this.texture], [this.target]);
  }
}

/** Takes the tallies and makes the pairings of one pass, whose kernel has written `rows`. */
export class AcrossRows {
  /** What each round of a tally but the last writes. */
  private readonly rounds: { count: number; parts: Layers }[] = [];
  private readonly pairing: { sorter: MergeSort; partners: Texture; targets: Target[] } | undefined;

  constructor(
    private readonly device: Device,
    private readonly pass: Pass,
    private readonly rows: Layers,
    private readonly count: number,
  ) {
    for (let left = count; pass.tallies && left > FAN_IN;) {
      left = Math.ceil(left / FAN_IN);
      this.rounds.push({ count: left, parts: new Layers(device, left, 1) });
    }
    if (!pass.pairings) return;
    const partners = device.texture(device.gl.R32F, count);
    const tickets = pass.pairings.map((column) => ({ texture: rows.texture, layer: column >> 2 }));
    const targets = [...tickets, { texture: partners }].map((attachment) => device.target([attachment]));
    this.pairing = { sorter: new MergeSort(device, count), partners, targets };
  }

  get bytes(): number {
    const ofPairing = this.pairing ? this.pairing.sorter.bytes + this.pairing.partners.bytes : 0;
    return this.rounds.reduce((sum, { parts }) => sum + parts.texture.bytes, ofPairing);
  }

  run(totals: Totals | undefined): void {
    for (const tally of this.pass.tallies ?? []) this.takeTally(tally, totals!);
    if (this.count > 0) this.pass.pairings?.forEach((column, index) => this.pairOff(column, index));
  }

  dispose(): void {
    for (const { parts } of this.rounds) parts.dispose();
    if (!this.pairing) return;
    this.pairing.sorter.dispose();
    release(this.device.gl, [this.pairing.partners], this.pairing.targets);
  }

  private takeTally({ index, column, how: kinds }: Tally, totals: Totals): void {
    const { device } = this;
    const { gl } = device;
    const shader = device.fixed(SHADERS.tally);
    const how = kinds.reduce((bits, kind, lane) => bits | (HOW.indexOf(kind ?? 'sum') << (2 * lane)), 0);
    let from = { parts: this.rows.texture, shift: this.rows.texture.shift, layer: column >> 2, count: this.count };
    for (const { count, parts } of this.rounds) {
      const { texture } = parts;
      device.draw(shader, { ...from, how, totalShift: texture.shift, first: 0 }, parts.targets[0]!);
      from = { parts: texture, shift: texture.shift, layer: 0, count };
    }
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(index % (1 << TOTALS_SHIFT), index >> TOTALS_SHIFT, 1, 1);
    device.draw(shader, { ...from, how, totalShift: TOTALS_SHIFT, first: index }, totals.target);
    gl.disable(gl.SCISSOR_TEST);
  }

  private pairOff(column: number, index: number): void {
    const { device, count } = this;
    const { sorter, partners, targets } = this.pairing!;
    const tickets = { tickets: this.rows.texture, shift: this.rows.texture.shift, column, count };
    const { keys, slots } = sorter.sort(SHADERS.ticketKeys, tickets);
    device.draw(device.fixed(SHADERS.partners), { ...tickets, keys, slots, sortShift: keys.shift }, targets.at(-1)!);
    // A draw cannot read what it writes, so the partners take the tickets' place in a second one.
    const lane = column & 3;
    device.gl.colorMask(lane === 0, lane === 1, lane === 2, lane === 3);
    device.draw(device.fixed(SHADERS.copy), { source: partners }, targets[index]!);
    device.gl.colorMask(true, true, true, true);
  }
}
