// What a job needs to open the file of a Tracks node.
export { unpackTracks } from '../document/packed-tracks';
