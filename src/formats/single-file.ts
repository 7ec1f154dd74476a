/** The whole editor as one page, beside index.html. The build reads this, so it imports nothing. */
export const SINGLE_FILE = 'flockwright.html';
