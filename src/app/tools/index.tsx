import type { ComponentType, JSX } from 'preact';
import { useLoaded } from '../use-loaded';
import type { OnDemand, Tool } from './tool';

export const TOOLS: readonly Tool[] = Object.values(
  import.meta.glob<Tool>('./*/tool.tsx', { eager: true, import: 'default' }),
);

export const TOOL_DIALOGS = new Map(TOOLS.flatMap(({ dialogs = {} }) => Object.entries(dialogs)));
export const TOOL_DRAWERS = new Map(TOOLS.flatMap(({ drawers = {} }) => Object.entries(drawers)));

type Slot = 'Layer' | 'Sidebar' | 'Inspector' | 'Transport';
type PropsOf<Name extends Slot> = NonNullable<Tool[Name]> extends ComponentType<infer Props> ? Props : never;

/** What every tool puts in one place of the page. */
export function toolsIn<Name extends Slot>(slot: Name, props: PropsOf<Name>): (JSX.Element | undefined)[] {
  return TOOLS.map((tool, index) => {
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
