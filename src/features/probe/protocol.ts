import type { Reading } from '../../simulation/measures/names';
import type { Finding, Focus } from '../../simulation/probe/finding';

/** `live` is the open graph, and `frozen` the twin that runs beside it. */
export type RunName = 'live' | 'frozen';

export interface Question {
  readonly species: string;
  readonly id: number;
  readonly focus: Focus;
  /** Whether the camera keeps the agent in the middle. */
  readonly isFollowed: boolean;
}

/** The steps that the run can go back and forth between. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

export type StudyMessage =
  | { readonly kind: 'reading'; readonly run: RunName; readonly reading: Reading }
  | { readonly kind: 'restarted' }
  | { readonly kind: 'rewound'; readonly time: number }
  | { readonly kind: 'span'; readonly span: Span }
  /** Where there is no finding, `fault` says why. */
  | { readonly kind: 'finding'; readonly finding: Finding | undefined; readonly fault?: string }
  /** The simulated time of the frame that was just drawn, while an agent is asked. */
  | { readonly kind: 'frame'; readonly time: number }
  | { readonly kind: 'twin-fault'; readonly fault: string };
