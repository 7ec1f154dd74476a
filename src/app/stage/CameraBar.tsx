import type { JSX } from 'preact';
import type { CameraMode, Viewpoint } from './viewpoint';

interface ToggleProps {
  readonly label: string;
  readonly hint: string;
  /** The icon's path, in a box of 16. */
  readonly icon: string;
  readonly isOn: boolean;
  readonly onClick: () => void;
}

const CAMERAS: Readonly<Record<CameraMode, Omit<ToggleProps, 'isOn' | 'onClick'>>> = {
  orbit: {
    label: 'Orbit camera',
    hint: 'Orbit: drag to turn, right-drag to slide, scroll to zoom. Click again to see the whole world.',
    icon: 'M8 1.8 13.5 5v6L8 14.2 2.5 11V5zM2.5 5 8 8.2 13.5 5M8 8.2v6',
  },
  top: {
    label: 'Top camera',
    hint: 'From above: drag to slide, scroll to zoom. Click again to see the whole world.',
    icon: 'M2 4l4-1.5L10 4l4-1.5V12l-4 1.5L6 12l-4 1.5zM6 2.5V12M10 4v9.5',
  },
  follow: {
    label: 'Follow camera',
    hint: 'Follow an agent. Click again for another.',
    icon: 'M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M8 4.8l2.8 6L8 9.4l-2.8 1.4z',
  },
  walk: {
    label: 'Walk',
    hint: 'Walk as the player with W, A, S and D. Drag to turn.',
    icon: 'M8.6 1.8a1.1 1.1 0 1 0 .01 0zM8 5.5 7 9.5l2.3 2 .5 3M7 9.5l-2 5M8 5.5l-3 1.3-.7 2.2M8 5.5l1.6 2.3 2.2.7',
  },
};
const TRAILS_ICON = 'M1.5 13c4 0 4-6 9-7.5M5.5 14c3 0 4-3 7-4M1.5 8.5C4 8 4.5 4.5 8 3M10.5 5.5l4-2';

function Toggle({ label, hint, icon, isOn, onClick }: ToggleProps): JSX.Element {
  return (
    <button type="button" aria-label={label} title={hint} aria-pressed={isOn} data-repeats onClick={onClick}>
      <svg class="path-icon" viewBox="0 0 16 16" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
}

export function CameraBar({ viewpoint }: { viewpoint: Viewpoint }): JSX.Element {
  const { trails } = viewpoint;
  const modes: CameraMode[] = viewpoint.layout.value?.isFlat
    ? ['top', 'follow', 'walk']
    : ['orbit', 'top', 'follow', 'walk'];
  return (
    <div class="stage-bar" role="group" aria-label="Camera">
      {modes.map((mode) => (
        <Toggle
          key={mode}
          {...CAMERAS[mode]}
          isOn={viewpoint.mode.value === mode}
          onClick={() => viewpoint.choose(mode)}
        />
      ))}
      <span class="stage-divider" />
      <Toggle
        label="Trails"
        hint="Trails"
        icon={TRAILS_ICON}
        isOn={trails.value}
        onClick={() => (trails.value = !trails.value)}
      />
    </div>
  );
}
