// What was measured on real people.

/** Widths in metres, and people a second (Seyfried et al. 2009). Those for 0.9 and 1.1 m lie midway between the others. */
export const DOORS = [[0.8, 1.29], [0.9, 1.6], [1, 1.9], [1.1, 2.13], [1.2, 2.36]] as const; // prettier-ignore

/** People a square metre, and m/s, from Forschungszentrum Jülich's tracks of a corridor 1.8 m wide. */
export const CORRIDOR = [[0.46, 1.34], [1.13, 1.18], [1.61, 0.99], [2.09, 0.62], [2.41, 0.44], [3.01, 0.33]] as const; // prettier-ignore

/** People a metre, and the 10% and 90% speeds in m/s (RiMEA test 16). */
export const SINGLE_FILE = [[0.5, 0.71, 1.39], [0.9, 0.45, 1.1], [1.3, 0.19, 0.61], [1.7, 0.07, 0.38], [2.1, 0.03, 0.27]] as const; // prettier-ignore
