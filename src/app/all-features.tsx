import type { ComponentType, JSX } from 'preact';
import type { NodeTools } from '../editor/node-tools';
import type { Feature, FeatureProps } from './feature';

export const FEATURES: readonly Feature[] = Object.values(
  import.meta.glob<Feature>('../features/*/feature.tsx', { eager: true, import: 'default' }),
);

export const FEATURE_DRAWERS = new Map(FEATURES.flatMap(({ drawers = {} }) => Object.entries(drawers)));

type Slot = 'Layer' | 'Sidebar' | 'Inspector' | 'Transport';
type PropsOf<Name extends Slot> = NonNullable<Feature[Name]> extends ComponentType<infer Props> ? Props : never;

/** What every feature puts in one place of the page. */
export function featuresIn<Name extends Slot>(slot: Name, props: PropsOf<Name>): (JSX.Element | undefined)[] {
  return FEATURES.map((feature, index) => {
    const Part = feature[slot] as ComponentType<object> | undefined;
    return Part && <Part key={index} {...(props as object)} />;
  });
}

export function nodeToolsFor(props: FeatureProps): NodeTools {
  const all = FEATURES.flatMap(({ nodeTools }) => nodeTools?.(props) ?? []);
  return {
    fields: Object.assign({}, ...all.map(({ fields }) => fields)),
    commands: all.flatMap(({ commands = [] }) => commands),
    panels: all.flatMap(({ panels = [] }) => panels),
  };
}
