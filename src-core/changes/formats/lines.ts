import type { KeyedFormat } from './format.ts';

/** Whole lines in a file such as a shell profile. A key is the line itself, and its value is true while it is there. */
export const lines: KeyedFormat = {
  read: (text, [line]) => text.split(/\r?\n/).includes(line!) || undefined,

  write(text, values) {
    let all = text.split('\n');
    for (const [[line], value] of values) {
      all = all.filter((each) => each.replace(/\r$/, '') !== line);
      // Going before the final line end, or adding none, lets a later removal restore the same bytes.
      if (value) all.splice(all.at(-1) === '' ? -1 : all.length, 0, line!);
    }
    return all.join('\n');
  },

  isEmpty: (text) => text === '',
};
