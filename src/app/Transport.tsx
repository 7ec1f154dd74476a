import { useComputed } from '@preact/signals';
import { Pause, Play, RotateCcw, StepForward } from 'lucide-preact';
import type { JSX } from 'preact';
import { IconButton } from '../editor/panels/IconButton';
import type { Engine } from './stage/engine';
import { featuresIn } from './features';

export function Transport({ engine }: { engine: Engine }): JSX.Element {
  const isPlaying = useComputed(() => engine.status.value?.playing ?? true).value;
  return (
    <div class="segmented" role="group" aria-label="Simulation">
      <IconButton icon={RotateCcw} label="Restart" onClick={() => engine.restart()} />
      {featuresIn('Transport', { engine })}
      <IconButton
        class="primary"
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        onClick={() => (isPlaying ? engine.pause() : engine.play())}
      />
      <IconButton icon={StepForward} label="Step" onClick={() => engine.step()} />
    </div>
  );
}
