import type { ComponentType, JSX } from 'preact';
import { useLoaded } from './use-loaded';
import type { OnDemand, Feature } from './feature';

export const FEATURES: readonly Feature[] = Object.values(
  import.meta.glob<Feature>('../features/*/feature.tsx', { eager: true, import: 'default' }),
);

export const FEATURE_DIALOGS = new Map(FEATURES.flatMap(({ dialogs = {} }) => Object.entries(dialogs)));
export const FEATURE_DRAWERS = new Map(FEATURES.flatMap(({ drawers = {} }) => Object.entries(drawers)));

type Slot = 'Layer' | 'Sidebar' | 'Inspector' | 'Transport';
type PropsOf<Name extends Slot> = NonNullable<Feature[Name]> extends ComponentType<infer Props> ? Props : never;

/** What every tool puts in one place of the page. */
export function featuresIn<Name extends Slot>(slot: Name, props: PropsOf<Name>): (JSX.Element | undefined)[] {
  return FEATURES.map((tool, index) => {
    const Part = tool[slot] as ComponentType<object> | undefined;
    return Part && <Part key={index} {...(props as object)} />;
  });
}

/** Shows a component once it has been fetched. */
export function Loaded<Props extends object>({ load, props }: { load: OnDemand<Props>; props: Props }): JSX.Element {
  const { value, error } = useLoaded(load);
  if (value) return <value.default {...props} />;
  return <p class="empty">{error ? `This could not be loaded: ${error}` : 'Loading…'}</p>;
}
