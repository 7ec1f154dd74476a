import { formatFloat } from '../numbers';
import type { WriteBytes } from './shot';

const PIECE_BYTES = 2 ** 18;
const LONGEST_NUMBER = 32;
const POWERS = Array.from({ length: 16 }, (_, exponent) => Number(`1e${exponent}`));
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const encoder = new TextEncoder();

/** Text that is mostly numbers. It writes their digits straight into bytes, since a large bake has 100 million. */
export class TextStream {
  private bytes = new Uint8Array(PIECE_BYTES * 2);
  private length = 0;

  constructor(private readonly write: WriteBytes) {}

  get isFull(): boolean {
    return this.length >= PIECE_BYTES;
  }

  async flush(): Promise<void> {
    const piece = this.bytes.slice(0, this.length);
    this.length = 0;
    await this.write(piece);
  }

  text(text: string): this {
    this.reserve(text.length * 3);
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code > 127) {
        this.length += encoder.encodeInto(text.slice(index), this.bytes.subarray(this.length)).written;
        break;
      }
      this.bytes[this.length++] = code;
    }
    return this;
  }

  /** Nine significant digits, which read back to the same 32-bit float, but no more than so many decimals. */
  number(value: number, mostDecimals = Infinity): this {
    const size = Math.abs(value);
    const isTiny = size > 0 && size < 1e-6 && mostDecimals === Infinity;
    if (size >= 1e9 || isTiny) return this.text(formatFloat(value));
    let decimals = 0;
    if (!Number.isInteger(size)) while (decimals < mostDecimals && size * POWERS[decimals]! < 1e8) decimals++;
    let digits = Math.round(size * POWERS[decimals]!) | 0;
    for (; decimals > 0 && digits % 10 === 0; decimals--) digits = (digits / 10) | 0;

    this.reserve(LONGEST_NUMBER);
    const { bytes } = this;
    if (value < 0 && digits > 0) bytes[this.length++] = MINUS;
    let count = decimals + 1;
    while (digits >= POWERS[count]!) count++;
    let at = (this.length += count + +(decimals > 0));
    for (let place = 1; place <= count; place++) {
      bytes[--at] = ZERO + (digits % 10);
      digits = (digits / 10) | 0;
      if (place === decimals) bytes[--at] = POINT;
    }
    return this;
  }

  numbers(values: ArrayLike<number>, at: number, count: number, separator: string, mostDecimals?: number): this {
    for (let lane = 0; lane < count; lane++) {
      if (lane > 0) this.text(separator);
      this.number(values[at + lane]!, mostDecimals);
    }
    return this;
  }

  private reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = new Uint8Array((this.length + count) * 2);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}
