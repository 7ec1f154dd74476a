// Whole numbers take seven bits a byte, the lowest first. Lists of floats are little-endian.

function bytesOf(list: ArrayBufferView): Uint8Array {
  return new Uint8Array(list.buffer, list.byteOffset, list.byteLength);
}

export class ByteWriter {
  private bytes = new Uint8Array(1024);
  private length = 0;

  raw(list: ArrayBufferView): void {
    this.makeRoom(list.byteLength);
    this.bytes.set(bytesOf(list), this.length);
    this.length += list.byteLength;
  }

  whole(value: number): void {
    this.makeRoom(5);
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = rest | 128;
    this.bytes[this.length++] = rest;
  }

  list<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.whole(items.length);
    for (const item of items) write(item);
  }

  /** A row that is new is a 0 and its bytes. One that repeats is how many new rows ago it was written. */
  rows(list: ArrayBufferView, width: number): void {
    const bytes = bytesOf(list);
    const count = bytes.length / width;
    const mask = 2 ** Math.ceil(Math.log2(count * 2 + 1)) - 1;
    const startInSlot = new Int32Array(mask + 1).fill(-1);
    const numberInSlot = new Int32Array(mask + 1);
    const isSame = (a: number, b: number): boolean => {
      for (let at = 0; at < width; at++) if (bytes[a + at] !== bytes[b + at]) return false;
      return true;
    };
    for (let start = 0, distinct = 0; start < bytes.length; start += width) {
      let hash = 0;
      for (let at = 0; at < width; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[start + at]!, 0x9e3779b1);
      let slot = (hash >>> 8) & mask;
      while (startInSlot[slot]! >= 0 && !isSame(startInSlot[slot]!, start)) slot = (slot + 1) & mask;
      if (startInSlot[slot]! >= 0) {
        this.whole(distinct - numberInSlot[slot]!);
        continue;
      }
      startInSlot[slot] = start;
      numberInSlot[slot] = distinct++;
      this.whole(0);
      this.makeRoom(width);
      for (let at = 0; at < width; at++) this.bytes[this.length++] = bytes[start + at]!;
    }
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(0, this.length);
  }

  private makeRoom(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const larger = new Uint8Array(Math.max(this.bytes.length * 2, this.length + more));
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

interface ReadRows {
  readonly all: Uint8Array<ArrayBuffer>;
  readonly distinct: Uint8Array<ArrayBuffer>;
  /** Which of the distinct rows each row is. */
  readonly choices: Uint32Array;
}

/** It calls `refuse` for whatever runs past the end or its bound, before it takes any memory for it. */
export class ByteReader {
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly refuse: () => never,
  ) {}

  get left(): number {
    return this.bytes.length - this.at;
  }

  get isAtEnd(): boolean {
    return this.left === 0;
  }

  /** A copy, so that its buffer may be read as any kind of number. */
  raw(length: number): Uint8Array<ArrayBuffer> {
    if (length > this.left) this.refuse();
    this.at += length;
    return this.bytes.slice(this.at - length, this.at);
  }

  whole(most = 2 ** 31): number {
    let value = 0;
    for (let worth = 1; worth < 2 ** 35; worth *= 128) {
      const byte = this.bytes[this.at++] ?? this.refuse();
      value += (byte & 127) * worth;
      if (byte < 128) return value <= most ? value : this.refuse();
    }
    return this.refuse();
  }

  list<Item>(most: number, read: () => Item): Item[] {
    return Array.from({ length: this.whole(most) }, read);
  }

  rows(count: number, width: number): ReadRows {
    if (count > this.left) this.refuse();
    const all = new Uint8Array(count * width);
    const distinct = new Uint8Array(count * width);
    const choices = new Uint32Array(count);
    let known = 0;
    for (let row = 0; row < count; row++) {
      const back = this.whole(known);
      const choice = back === 0 ? known++ : known - back;
      if (back === 0 && width > this.left) this.refuse();
      if (back === 0) for (let at = 0; at < width; at++) distinct[choice * width + at] = this.bytes[this.at++]!;
      for (let at = 0; at < width; at++) all[row * width + at] = distinct[choice * width + at]!;
      choices[row] = choice;
    }
    return { all, distinct: distinct.slice(0, known * width), choices };
  }
}
