import { orElse, within } from '../document/problems';
import type { GraphDocument } from '../document/types';
import { inputNamed, type NamedInput } from '../study/setting';
import { variedFrom, type Varied } from '../study/sweep';
import { describeValueList, readValueList, type ValueList } from '../study/value-list';
import { failUsage, printMessage } from './errors';
import { doubtAboutPoint } from './options';

/**
 * Reads a `--vary`, and says how. Every comma parts two values, as scripts expect. Only a text that means nothing that
 * way is read as the editor reads it.
 */
export function readVaried(document: GraphDocument, flag: string): Varied {
  const [, input, text = ''] = /^(.+\..+?)=(.*)$/s.exec(flag) ?? [];
  if (input === undefined) failUsage(`--vary ${flag}: Write it as NODE.INPUT=A,B,…, such as align.weight=1,12.`);
  const { values, notes } = within(`--vary ${flag}`, () =>
    orElse(
      (): ValueList => ({
        ...variedFrom(document, input, text),
        notes: doubtsAbout(inputNamed(document, input), text),
      }),
      () => readAsEditor(inputNamed(document, input), text),
    ),
  );
  printMessage(`${input} takes ${describeValueList(values)}`);
  for (const note of notes) printMessage(`warning: --vary ${flag}: ${note}`);
  return { input, values };
}

function readAsEditor(named: NamedInput, text: string): ValueList {
  const { values, notes } = readValueList(named, text);
  const hasPoint = named.spec?.integer && doubtAboutPoint(text) !== undefined;
  return {
    values,
    notes: hasPoint ? [...notes, 'A point before three digits is read as a mark of thousands.'] : notes,
  };
}

function doubtsAbout({ spec }: NamedInput, text: string): string[] {
  const outside = text.replace(/\[[^\]]*\]/g, 'vector');
  const hasCommaInNumber = /\d,0\d/.test(outside) || (/\d,\d/.test(outside) && /,\s/.test(outside));
  const hasLongStep = outside.split(',').some((item) => {
    const [from, to, step] = item.replaceAll('−', '-').split(':').map(Number) as [number, number, number];
    return from !== to && Math.abs(step) > Math.abs(to - from) * (1 + 1e-9);
  });
  return [
    spec?.integer === true && (doubtAboutPoint(text) ?? false),
    hasCommaInNumber && 'Every comma parts two values here. Write 0.5 for a half, and 1000 for a thousand.',
    hasLongStep && 'A range has only its first value, since one step passes its end. Write it as FROM:TO:STEP.',
  ].filter((doubt) => typeof doubt === 'string');
}
