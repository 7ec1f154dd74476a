import { signal } from '@preact/signals';
import { messageOf } from '../document/problems';

interface Notice {
  /** A notice replaces the one before it on the same topic. */
  readonly topic: string;
  /** Errors and warnings stay until they are closed. */
  readonly tone: 'info' | 'warning' | 'error';
  readonly title?: string;
  readonly text: string;
  readonly actions?: readonly { readonly label: string; readonly run: () => void }[];
}

const INFO_MS = 7000;

export class Notices {
  readonly shown = signal<readonly Notice[]>([]);

  show(notice: Notice): void {
    this.shown.value = [...this.shown.peek().filter(({ topic }) => topic !== notice.topic), notice];
    if (notice.tone !== 'info') return;
    setTimeout(() => this.shown.peek().includes(notice) && this.close(notice.topic), INFO_MS);
  }

  showError(topic: string, title: string, error: unknown): void {
    this.show({ topic, tone: 'error', title, text: messageOf(error) });
  }

  close(topic: string): void {
    this.shown.value = this.shown.peek().filter((notice) => notice.topic !== topic);
  }
}
