export const limits = {
  attempts: 3,
  briefCharacters: 100_000,
  claims: 200,
  files: 100,
  editsPerFile: 200,
  fileCharacters: 500_000,
  submissionBytes: 2_000_000,
  /** A claim, quote, finding, conflict or gap. */
  noteCharacters: 2000,
  notes: 50,
  summaryCharacters: 4000,
  pathCharacters: 400,
  /** A handoff names each of its targets twice, and must fit in a result. */
  targetBytes: 300,
  /** A shorter quote proves little, unless it is the whole source. */
  minQuoteCharacters: 20,
  /** Hosts cut longer results, some of them in the middle. */
  resultBytes: 15_000,
  draftDays: 30,
} as const;
