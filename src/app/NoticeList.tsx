import { CircleAlert, Info, TriangleAlert, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../editor/panels/controls';
import { IconButton } from '../editor/panels/IconButton';
import type { Notices } from './notices';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function NoticeList({ notices }: { notices: Notices }): JSX.Element {
  return (
    <section class="notices" aria-label="Messages" aria-live="polite">
      {notices.shown.value.map(({ topic, tone, title, text, actions = [] }) => {
        const Icon = ICONS[tone];
        return (
          <div key={topic} class="notice" role={tone === 'info' ? 'status' : 'alert'}>
            <Icon class={tone} aria-hidden />
            <p>
              {title && <strong>{title}</strong>}
              {text}
            </p>
            {actions.map(({ label, run }) => (
              <Button key={label} label={label} onClick={run} />
            ))}
            <IconButton icon={X} label="Dismiss" onClick={() => notices.close(topic)} />
          </div>
        );
      })}
    </section>
  );
}
