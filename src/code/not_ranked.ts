/** Thrown by a code index that has only its links so far. The one before it can answer instead. */
export class NotRanked extends Error {}
