import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { LayerProps } from '../../app/feature';
import { tripleAt } from '../../geometry/vectors';
import './shapes.css';

/** The points of the selected shapes, over the viewport's picture. */
export default function Preview({ store, engine }: LayerProps): JSX.Element {
  const [shapes, setShapes] = useState<readonly Float32Array[]>([]);
  const paths = [...store.selection.value].map((id) => [...store.trail.value, id]);
  const lens = engine.viewpoint.lens.value;
  useEffect(() => {
    let isWanted = true;
    const ask = (): void =>
      void engine
        .service('shapes')
        .points(paths)
        // The points are only a help, so they may be missing.
        .catch(() => undefined)
        .then((found) => isWanted && setShapes(found ?? []));
    const stop = engine.listen('shapes', ask);
    ask();
    return () => {
      isWanted = false;
      stop();
    };
  }, [engine, JSON.stringify(paths)]);
  const dots = shapes
    .flatMap((points) => Array.from({ length: points.length / 3 }, (_, at) => lens.project(tripleAt(points, at * 3))))
    .map((pixel) => (pixel ? `M${pixel[0].toFixed(1)} ${pixel[1].toFixed(1)}h0` : ''))
    .join('');
  return (
    <svg class="stage-layer shape-preview" aria-hidden>
      <path class="shape-preview-rim" d={dots} />
      <path d={dots} />
    </svg>
  );
}
