// Data as text, for a channel that carries nothing else. Unlike JSON it keeps typed arrays, maps and every number.

const ARRAYS = { Uint8Array, Int8Array, Uint16Array, Int16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
type ArrayName = keyof typeof ARRAYS;

/** Every object is tagged, so that none of the caller's can be mistaken for a tag. */
type Tagged =
  | string
  | number
  | boolean
  | null
  | ['undefined']
  | ['number' | ArrayName, string]
  | ['list' | 'set' | 'map' | 'record', Tagged[]];

/** As many as one call takes for arguments. */
const BYTES_AT_ONCE = 0x4000;

export function toText(value: unknown): string {
  return JSON.stringify(tag(value));
}

export function fromText(text: string): unknown {
  return untag(JSON.parse(text) as Tagged);
}

function tag(value: unknown): Tagged {
  if (value === undefined) return ['undefined'];
  if (Object.is(value, -0)) return ['number', '-0'];
  if (typeof value === 'number' && !Number.isFinite(value)) return ['number', String(value)];
  if (typeof value !== 'object' || value === null) return value as Tagged;
  if (Array.isArray(value)) return ['list', value.map(tag)];
  if (value instanceof Set) return ['set', [...value].map(tag)];
  if (value instanceof Map) return ['map', [...value].map(tag)];
  if (!ArrayBuffer.isView(value)) return ['record', Object.entries(value).map(tag)];
  const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    pieces.push(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BYTES_AT_ONCE)) as string);
  return [value.constructor.name as ArrayName, btoa(pieces.join(''))];
}

function untag(tagged: Tagged): unknown {
  if (!Array.isArray(tagged)) return tagged;
  switch (tagged[0]) {
    case 'undefined':
      return undefined;
    case 'number':
      return Number(tagged[1]);
    case 'list':
      return tagged[1].map(untag);
    case 'set':
      return new Set(tagged[1].map(untag));
    case 'map':
      return new Map(tagged[1].map(untag) as [unknown, unknown][]);
    case 'record':
      return Object.fromEntries(tagged[1].map(untag) as [string, unknown][]);
    default: {
      const letters = atob(tagged[1]);
      const bytes = new Uint8Array(letters.length);
      for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
      return new ARRAYS[tagged[0]](bytes.buffer);
    }
  }
}
