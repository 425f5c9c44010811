/** In points, with y going up. */
export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** A page as PDFium reads it. Asking where a character stands is slow, so the text is looked at first. */
export interface PageLayout {
  /** A line ends with CR LF, or with U+FFFE in place of a hyphen. */
  text: string;
  /** The ink of the character at this offset. */
  findInk(at: number): Box | undefined;
  /** The room that it takes on its line. */
  findRoom(at: number): Box | undefined;
  findFont(at: number): string;
}

/** A change to the text of a `PageLayout`. */
export interface Correction {
  start: number;
  end: number;
  text: string;
}
