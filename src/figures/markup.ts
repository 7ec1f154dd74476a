import type { ComponentChildren, VNode } from 'preact';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
/** What XML cannot hold, and the overrides of direction that would turn the text beside them round. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu;

export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, '\ufffd');
}

function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (mark) => ENTITIES[mark]!);
}

/** Elements as text that reads the same as XML and as HTML. Every string is escaped, so none can become markup. */
export function markupOf(node: ComponentChildren): string {
  if (Array.isArray(node)) return node.map(markupOf).join('');
  if (typeof node === 'string' || typeof node === 'number') return escaped(String(node));
  if (typeof node !== 'object' || node === null) return '';
  const { type, props } = node as VNode<Record<string, unknown>>;
  if (typeof type === 'function') return markupOf((type as (given: object) => ComponentChildren)(props));
  const attributes = Object.entries(props).map(([name, value]) => {
    if (name === 'children' || value === undefined) return '';
    return ` ${name}="${escaped(typeof value === 'number' ? coordinate(value) : String(value as string))}"`;
  });
  return `<${type}${attributes.join('')}>${markupOf(props.children)}</${type}>`;
}

/** To a hundredth of a pixel. */
export function coordinate(value: number): string {
  return String(Math.round(value * 100) / 100);
}
