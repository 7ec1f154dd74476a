import type { Code } from './assembler';

/** The bytes of a function, as it is written. The nested pieces of its code die young, and so cost the collector little. */
export class Bytes {
  private buffer = new Uint8Array(1024);
  private length = 0;

  get written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  add(code: Code): void {
    if (typeof code === 'number') return this.addByte(code);
    for (let at = 0; at < code.length; at++) {
      const part = code[at]!;
      if (typeof part === 'number') this.addByte(part);
      else this.add(part);
    }
  }

  private addByte(byte: number): void {
    if (this.length === this.buffer.length) this.grow();
    this.buffer[this.length++] = byte;
  }

  private grow(): void {
    const { buffer } = this;
    this.buffer = new Uint8Array(buffer.length * 4);
    this.buffer.set(buffer);
  }
}
