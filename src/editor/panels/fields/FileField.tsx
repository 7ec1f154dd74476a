import { createContext, type JSX } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { sizeOf } from '../../../document/embedded';
import { formatBytes } from '../../../document/limits';
import { messageOf } from '../../../document/problems';
import type { EmbeddedFile, InputSpec } from '../../../sdk/ports';
import { acceptedHere } from '../../devices';
import { Button } from '../controls';
import type { FieldProps } from './field';
import './file-field.css';

export interface FileKind {
  /** The extensions that the browser's chooser offers. */
  readonly accept: string;
  /** Whether a file may be chosen together with others that it needs. */
  readonly takesMany?: boolean;
  /** Gives what goes into the graph, or nothing where the user thinks better of it. Throws to refuse the file. */
  readonly read: (file: File, all: readonly File[]) => Promise<EmbeddedFile | undefined>;
}

/** By what an input holds. */
export type FileKinds = Partial<Record<NonNullable<InputSpec['holds']>, FileKind>>;

/** The editor knows no file formats, so the app provides their readers. */
export const FileKindsContext = createContext<FileKinds>({});

export function FileField({ label, spec, value, onChange }: FieldProps<EmbeddedFile>): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const [error, setError] = useState<string>();
  const [isReading, setReading] = useState(false);
  const kind = useContext(FileKindsContext)[spec.holds!];
  const take = async (files: readonly File[]): Promise<void> => {
    const file = files[0]!;
    setError(undefined);
    setReading(true);
    try {
      const embedded = await kind?.read(file, files);
      if (embedded) onChange(embedded);
    } catch (thrown) {
      setError(files.length > 1 ? messageOf(thrown) : `${file.name}: ${messageOf(thrown)}`);
    }
    setReading(false);
  };
  const onChosen = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    if (input.files?.[0]) void take([...input.files]);
    // Choosing the same file again must count, since it may have changed on the disk.
    input.value = '';
  };
  const verb = value.data ? 'Replace' : 'Choose';
  return (
    <div class="field file-field">
      <input
        ref={chooser}
        type="file"
        hidden
        accept={acceptedHere(kind?.accept ?? '')}
        multiple={kind?.takesMany}
        aria-label={label}
        onChange={onChosen}
      />
      <Button
        label={`${verb}…`}
        class="chip"
        aria-label={`${verb} ${label}`}
        onClick={() => chooser.current!.click()}
      />
      <span class={value.data ? 'ellipsis' : 'ellipsis muted'} title={value.name} role="status">
        {isReading ? 'Reading…' : value.data ? value.name : 'No file'}
      </span>
      {value.data && <span class="unit">{formatBytes(sizeOf(value))}</span>}
      {error !== undefined && (
        <span class="field-error" role="alert">
          {error}
        </span>
      )}
    </div>
  );
}
