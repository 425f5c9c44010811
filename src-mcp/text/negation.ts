// Whether a quote was cut out of a sentence that denies it.

const ENGLISH = new RegExp(
  String.raw`\b(?:(?<!often than |whether or )not(?! (?:only|just|merely|surprisingly|least))|no(?!\.| doubt| fewer| less)|never|neither|nor|none|nothing|nobody|cannot|unable|unlikely|untrue|false that|myth` +
    String.raw`|fail(?:s|ed|ure)? to|den(?:y|ies|ied)|refut(?:e|es|ed)|(?:reject|disput|disprov)(?:s|e|es|ed)? (?:the|that|this|any)|rul(?:e|es|ed) out|doubt(?:s|ful)? (?:that|whether)` +
    String.raw`|(?:little|scant|insufficient|without|lack of|absence of) (?:evidence|support))\b|n['’]t\b`,
  'i',
);
/** Leaves out the common words that hold one of these characters and deny nothing, such as 不同 (different). */
const CHINESE =
  /不(?![同仅但只止过断少久论管良足等安变满]|可(?!能))|未(?![来成婚])|无(?![论疑线数])|没有|没能|并非|绝非|否[认定]|缺乏证据|难以/;
/** What follows one of these is asserted, whatever was denied before it. */
const TURN =
  /.*(?:[;；]|\b(?:but|whereas|yet|instead|hence|therefore|thus)\b|[，,](?:但|而|却|因此|所以)|^\s*(?:although|though|while|despite|虽然|尽管)[^,，]*[,，])/is;

export function hasNegation(text: string): boolean {
  return ENGLISH.test(text) || CHINESE.test(text);
}

/** `before` is the source's sentence up to the quote. */
export function followsNegation(before: string, quote: string): boolean {
  const clause = before.replace(TURN, '');
  // The quote's first word is needed to tell "not only" from "not".
  const found = [ENGLISH, CHINESE].map((negation) => (clause + quote).search(negation));
  const opensWithTurn = /^(but|whereas|yet|但|而)/i.test(quote);
  return !opensWithTurn && found.some((at) => at >= 0 && at < clause.length);
}
