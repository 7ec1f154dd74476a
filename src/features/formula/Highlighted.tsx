import type { JSX } from 'preact';
import { FORMULA_LIMITS } from '../../../nodes/shared/formula/terms';
import { CONSTANTS, tokensOf, type Token } from '../../../nodes/shared/formula/tokens';
import type { Problem, Span } from '../../document/problems';

export interface Mark extends Span {
  readonly severity: Problem['severity'];
}

function lookOf({ kind, text }: Token, next: Token | undefined): string | undefined {
  if (kind === 'number' || CONSTANTS.has(text)) return 'is-number';
  if (kind === 'name') return next?.text === '(' ? 'is-function' : undefined;
  return 'is-sign';
}

/** The text in colour, with its faults underlined. It lies exactly under the text box, whose own letters are clear. */
export function Highlighted({ text, marks }: { text: string; marks: readonly Mark[] }): JSX.Element {
  // Something that is missing is marked at the space where it belongs, which may come after the end.
  const shown = `${text} `;
  const spans = marks.map((mark) => ({ ...mark, end: Math.max(mark.end, mark.start + 1) }));
  const tokens = text.length > FORMULA_LIMITS.characters ? [] : tokensOf(text);
  const looks = new Map(tokens.map((token, index) => [token.start, lookOf(token, tokens[index + 1])]));
  const edges = [...tokens, ...spans].flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, ...edges, shown.length])].sort((a, b) => a - b);
  return (
    <pre aria-hidden>
      {cuts.slice(1).map((end, index) => {
        const start = cuts[index]!;
        const over = spans.filter((span) => span.start <= start && start < span.end);
        const severity = (over.find((span) => span.severity === 'error') ?? over[0])?.severity;
        const Tag = severity ? 'mark' : 'span';
        return (
          <Tag key={start} class={looks.get(start)} data-severity={severity}>
            {shown.slice(start, end)}
          </Tag>
        );
      })}
    </pre>
  );
}
