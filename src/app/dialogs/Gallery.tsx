import { Bird } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { library } from '../../../nodes';
import type { GraphDocument } from '../../document/types';
import { Button } from '../../editor/panels/controls';
import type { DialogProps } from '../feature';
import { byName, EXAMPLE_NAMES, loadExample } from '../sharing/examples';
import { useLoaded } from '../use-loaded';
import './gallery.css';
import { topicOf, TOPICS, type Topic } from './topics';

const pictures = byName(import.meta.glob<string>('../pictures/*.webp', { import: 'default', eager: true }));

interface Example extends Pick<GraphDocument, 'title' | 'description'> {
  readonly name: string;
  readonly topic: Topic;
}

/** One that cannot be fetched still has a card, and says why when it is chosen. */
async function describe(name: string): Promise<Example> {
  const graph = await loadExample(name).catch(() => undefined);
  if (!graph) return { name, topic: TOPICS[0] };
  return { name, title: graph.title, description: graph.description, topic: topicOf(name, graph, library) };
}

/** The examples whose names start with `prefix`. */
export default function Gallery({ workspace, onClose, prefix = '' }: DialogProps & { prefix?: string }): JSX.Element {
  const names = EXAMPLE_NAMES.filter((name) => name.startsWith(prefix));
  const examples = useLoaded(() => Promise.all(names.map(describe))).value;
  const root = useRef<HTMLDivElement>(null);
  if (!examples) return <p class="empty">Loading…</p>;
  const topics = TOPICS.filter((topic) => examples.some((example) => example.topic === topic));
  const onChoose = (name: string): void => {
    onClose();
    void workspace.open({ kind: 'example', name });
  };
  const jumpTo = (index: number): void => {
    const section = root.current!.querySelectorAll('section')[index]!;
    section.querySelector('button')!.focus({ preventScroll: true });
    section.scrollIntoView();
  };

  return (
    <div ref={root} class="topics">
      {topics.length > 1 && (
        <nav aria-label="Topics">
          {topics.map((topic, index) => (
            <Button key={topic} label={topic} class="chip" onClick={() => jumpTo(index)} />
          ))}
        </nav>
      )}
      {topics.map((topic) => (
        <section key={topic}>
          {topics.length > 1 && <h3>{topic}</h3>}
          <ul class="gallery">
            {examples
              .filter((example) => example.topic === topic)
              .map((example) => (
                <Card key={example.name} {...{ example, onChoose }} />
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

function Card({ example, onChoose }: { example: Example; onChoose: (name: string) => void }): JSX.Element {
  const { name, title, description, topic } = example;
  const picture = pictures.get(name);
  const isLesson = topic === 'Lessons';
  return (
    <li>
      <button
        type="button"
        class={isLesson ? 'lesson-card' : 'card'}
        title={description}
        onClick={() => onChoose(name)}
      >
        {!isLesson && (
          <span class="card-picture">
            <Bird aria-hidden />
            {picture && (
              <img src={picture} alt="" loading="lazy" onError={(event) => (event.currentTarget.hidden = true)} />
            )}
          </span>
        )}
        <strong>{title ?? name}</strong>
        <span class="card-text">{description}</span>
      </button>
    </li>
  );
}
