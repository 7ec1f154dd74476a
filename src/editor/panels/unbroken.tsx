import type { ComponentChildren } from 'preact';

const AMOUNT = /(\d+(?:[.,]\d+)* (?:m\/s|m|s|N|kg)(?![\p{L}\d]))/u;

/** A text in which no line ends between a number and its unit. */
export function unbroken(text: string): ComponentChildren {
  return text.split(AMOUNT).map((part, at) => (at % 2 === 1 ? <span class="unbroken">{part}</span> : part));
}
