/** Bounds on an input file, far above real use, so that a broken or hostile file is refused quickly. */
export const LIMITS = {
  /** Characters in a line of a line-based format, or in a row of a table. */
  lineLength: 10_000_000,
  /** Characters in one record of an XML or JSON file. */
  recordLength: 50_000_000,
  xmlDepth: 200,
  /** Bytes out for each byte in. Real files reach about 20, and deflate tops out near 1,030. */
  expansion: 500,
  /** A workbook is a zip archive, which cannot be read as a stream. */
  workbookBytes: 100_000_000,
  unpackedWorkbookBytes: 500_000_000,
} as const;

/** Not `toLocaleString`, whose first call loads locale data and slows every start. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
