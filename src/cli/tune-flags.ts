import { fail, within } from '../document/problems';
import { readNumbers } from '../document/text';
import type { GraphDocument } from '../document/types';
import { joinedFree, numberInput, usualRange, type Free } from '../study/tuning/free-values';
import { LOOK_NAMES, type LookName } from '../study/tuning/looks';
import { offersIn, suggestedIn, type Wish } from '../study/tuning/offered';
import { sightsFor, withSights } from '../study/tuning/sight';
import { readWant, type Want } from '../study/tuning/wish';
import { refuse } from './options';

const AUTO = 'auto';

/** `auto` stands for the `needed` values and those that the editor suggests. Throws a `GraphError`. */
export function readFreeFlags(
  given: GraphDocument,
  flags: readonly string[],
  wish: Wish,
  needed: readonly Free[],
): Free[] {
  const document = withSights(given, sightsFor(given, wish.look));
  const named = flags.filter((flag) => flag !== AUTO).map((flag) => readFreeFlag(document, flag));
  if (!flags.includes(AUTO)) return named;
  const all = joinedFree(document, named, needed, suggestedIn(offersIn(given, wish)));
  return all.length > 0
    ? all
    : fail('bad-value', '--free auto: No rule steers a Species. Wire some in, or name a value.');
}

/** With no range, the input gets that of its slider. */
function readFreeFlag(document: GraphDocument, flag: string): Free {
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
