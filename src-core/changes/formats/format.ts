/** A key path in someone else's file. */
export type Key = string[];

/** A file format in which Qiongli can own some keys and leave every other byte alone. */
export interface KeyedFormat {
  /** The parsed value, or undefined. Throws `file-unparsable`, naming `file`. */
  read(text: string, key: Key, file: string): unknown;
  /** Sets each key, or deletes it when the value is undefined. Throws rather than change any other meaning. */
  write(text: string, values: [Key, unknown][], file: string): string;
  /** True when the text holds nothing, so that a file Qiongli created can go. */
  isEmpty(text: string): boolean;
}
