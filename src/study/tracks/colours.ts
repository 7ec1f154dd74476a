/** For the species of one recording, in turn. The first is the Tracks node's own. */
export const GHOST_COLOURS = ['#5fdcff', '#ff9de2', '#b6f28a', '#ffd479'] as const;
