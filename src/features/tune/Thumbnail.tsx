import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Film } from '../../study/tuning/film';
import { FilmView } from './film-view';

/** A model with long steps is sped up to this. */
const SLOWEST_FRAME_MS = 100;

/** Plays a film round and round. It stands still for those who ask their browser for less motion. */
export function Thumbnail({ film }: { readonly film: Film | undefined }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!film) return undefined;
    const element = canvas.current!;
    const context = element.getContext('2d')!;
    const view = new FilmView(film);
    const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
    let frame = film.frames.length - 1;
    const draw = (): void => {
      element.width = Math.round(element.clientWidth * devicePixelRatio);
      element.height = Math.round(element.clientHeight * devicePixelRatio);
      view.draw(context, frame);
      if (!isStill) frame = (frame + 1) % film.frames.length;
    };
    draw();
    const timer = setInterval(draw, Math.min(SLOWEST_FRAME_MS, film.frameSeconds * 1000));
    return () => clearInterval(timer);
  }, [film]);
  return <canvas ref={canvas} aria-hidden />;
}
