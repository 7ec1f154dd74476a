import { useComputed } from '@preact/signals';
import { Pause, Play, RotateCcw, StepForward } from 'lucide-preact';
import type { JSX } from 'preact';
import { IconButton } from '../editor/panels/IconButton';
import type { ViewProps } from './feature';
import { featuresIn } from './all-features';

export function Transport(props: ViewProps): JSX.Element {
  const { engine } = props;
  const isPlaying = useComputed(() => engine.status.value?.playing ?? true).value;
  return (
    <div class="segmented" role="group" aria-label="Simulation">
      <IconButton icon={RotateCcw} label="Restart" onClick={() => engine.restart()} />
      {featuresIn('Transport', props)}
      <IconButton
        class="primary"
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        onClick={() => (isPlaying ? engine.pause() : engine.play())}
      />
      <IconButton icon={StepForward} label="Step" repeats onClick={() => engine.step()} />
    </div>
  );
}
