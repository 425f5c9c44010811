/** A saved file without its BOM, and with LF line ends. */
export function normaliseText(saved: string): string {
  return saved.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

/** Letters and digits only, so that a title compares equal however it is capitalised, accented or punctuated. */
export function lettersAndDigits(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** Returns a function from an offset in `text` to its line, counted from 1. */
export function createLineFinder(text: string): (offset: number) => number {
  let at = 0;
  let line = 1;
  return (offset) => {
    for (; at < offset; at++) if (text[at] === '\n') line++;
    for (; at > offset; at--) if (text[at - 1] === '\n') line--;
    return line;
  };
}
