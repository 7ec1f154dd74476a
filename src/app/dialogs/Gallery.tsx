import { Bird } from 'lucide-preact';
import type { JSX } from 'preact';
import { EXAMPLE_NAMES, loadExample, pictureOf } from '../sharing/examples';
import { useLoaded } from '../use-loaded';

export function Gallery({ onChoose }: { onChoose: (name: string) => void }): JSX.Element {
  return (
    <ul class="gallery">
      {EXAMPLE_NAMES.map((name) => (
        <Card key={name} name={name} onChoose={onChoose} />
      ))}
    </ul>
  );
}

function Card({ name, onChoose }: { name: string; onChoose: (name: string) => void }): JSX.Element {
  const example = useLoaded(() => loadExample(name)).value;
  const picture = pictureOf(name);
  return (
    <li>
      <button type="button" class="card" title={example?.description} onClick={() => onChoose(name)}>
        <span class="card-picture">
          <Bird aria-hidden />
          {picture && (
            <img src={picture} alt="" loading="lazy" onError={(event) => (event.currentTarget.hidden = true)} />
          )}
        </span>
        <strong>{example?.title ?? name}</strong>
        <span class="card-text">{example?.description}</span>
      </button>
    </li>
  );
}
