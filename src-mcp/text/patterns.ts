/** One pattern that matches what any of these does. */
export function anyOf(flags: string, ...patterns: (RegExp | string)[]): RegExp {
  return new RegExp(patterns.map((one) => (typeof one === 'string' ? one : one.source)).join('|'), flags);
}

/** For a sticky pattern the match at `at`, and for a global one the first from there on. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function toWordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}
