import { fail, within } from '../document/problems';
import { readNumbers } from '../document/text';
import type { GraphDocument } from '../document/types';
import { numberInput, usualRange, type Free } from '../study/tuning/free-values';
import { LOOK_NAMES, type LookName } from '../study/tuning/looks';
import { readWant, type Want } from '../study/tuning/wish';
import { refuse } from './options';

/** With no range, the input gets that of its slider. Throws a `GraphError`. */
export function readFreeFlag(document: GraphDocument, flag: string): Free {
  return within(`--free ${flag}`, () => {
    const refuseForm = (): never => fail('bad-value', 'Write it as NODE.INPUT=LOW:HIGH, such as align.weight=0:8.');
    const [, input, range] = /^(.+?\..+?)(?:=([^=]*))?$/s.exec(flag) ?? refuseForm();
    const found = numberInput(document, input!);
    const [low, high] = range === undefined ? usualRange(found) : (readNumbers(range.split(':'), 2) ?? refuseForm());
    return { input: input!, low, high };
  });
}

/** A sweep of one species has no columns in its name, so `birds.speed` is then `speed`. Throws a `GraphError`. */
export function readWantFlag(flag: string, species: readonly { readonly name: string }[]): Want {
  return within(`--want ${flag}`, () => {
    const [, written, text] =
      /^(.*[^<>=≤≥])([<>=≤≥].*)$/s.exec(flag) ??
      fail('bad-value', 'Write it as MEASURE=VALUE, such as polarisation=0.9.');
    const measure = written!.trim();
    const prefix = `${species[0]!.name}.`;
    return readWant(species.length === 1 && measure.startsWith(prefix) ? measure.slice(prefix.length) : measure, text!);
  });
}

/** "milling ring" and "milling" both name `milling-ring`. */
export function readLookFlag(text: string): LookName {
  const wanted = text.trim().toLowerCase().replace(/\s+/g, '-');
  const look = LOOK_NAMES.find((name) => name === wanted || name.split('-').includes(wanted));
  return look ?? refuse(`The looks are ${LOOK_NAMES.join(', ')}.`);
}
