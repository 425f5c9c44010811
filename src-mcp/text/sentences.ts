// Cuts English and Chinese text into sentences. Intl.Segmenter breaks after "p.", "Dr." and initials.
import type { Span } from './manuscript.ts';

const POSSIBLE_END = /(?<![.!?])[.!?]+["'”’»)\]]*(?=\s|\p{sc=Han})|[。！？]+["”’」』）)]*|\n[ \t]*\n/gu;
const NEXT_WORD = /\s*(\S{0,20})/y;
/** Abbreviations that lead to something, and so never end a sentence. */
const LEADS_ON =
  /(?<![\p{L}.])(?:[eE]\.\s?g|[iI]\.\s?e|[cC]f|vs|viz|w\.r\.t|a\.k\.a|incl|approx|ca|Dr|Mrs?|Ms|Prof|St|Mt|Figs?|Eqs?|Eqns?|Sect|Chap)\.$/u;
const LEADS_TO_NUMBER =
  /(?<![\p{L}.])(?:pp?|nos?|nr|vols?|chs?|chap|secs?|sect|figs?|tabs?|eqs?|eqns?|refs?|para|art|app|suppl?|thm|def|ex|ver|v|c|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.$/iu;
/** Initials and other abbreviations that may end a sentence, which then shows in the next word. */
const MAY_END =
  /(?<![\p{L}\p{N}])(?:\p{Lu}|(?:\p{L}{1,2}\.)+\p{L}|al|resp|Inc|Ltd|Co|Corp|Jr|Sr|[eE]ds?|Univ|Dept|spp?)\.$/u;
const OPENING_WORD =
  /^(?:The|This|That|These|Those|There|They|Their|Then|Thus|Therefore|We|Our|It|Its|In|If|For|From|To|As|At|An?|On|By|But|Both|All|Each|Here|However|Hence|When|While|With|Although|Since|Some|Such|Most|See|Note|One|Moreover|Furthermore|Finally|Section|Table|Figure)(?![\p{L}.])/u;
const LIST_NUMBER = /^\s*(?:\d{1,2}(?:\.\d+)*|[a-z]|[ivx]+|(?:Table|Figure|Fig\.) \d+)\.$/;
const LOOK_BACK = 24;

function endsSentence(text: string, start: number, mark: string, end: number): boolean {
  if (/^[\n。！？]/.test(mark)) return true;
  NEXT_WORD.lastIndex = end;
  const next = NEXT_WORD.exec(text)![1]!;
  // A name such as "mRNA" or "iPhone" may open a sentence.
  if (/^(?:\p{Ll}(?!\p{Lu})|[.,;:)\]，；）])/u.test(next)) return false;
  if (mark !== '.') return true;
  const before = text.slice(Math.max(start, end - LOOK_BACK), end);
  if (LEADS_ON.test(before) || (end - start < LOOK_BACK && LIST_NUMBER.test(before))) return false;
  if (LEADS_TO_NUMBER.test(before) && !/^\p{Lu}\p{Ll}/u.test(next)) return false;
  if (/\betc\.$/.test(before)) return !next.startsWith('(');
  return !MAY_END.test(before) || OPENING_WORD.test(next);
}

/** A single line break is a space, as on a PDF's page. The spans leave out the space between sentences. */
export function cutSentences(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  function cutAt(end: number): void {
    const sentence = text.slice(start, end);
    const length = sentence.trim().length;
    const first = end - sentence.trimStart().length;
    if (length > 0) spans.push({ start: first, end: first + length });
    start = end;
  }
  for (const { 0: mark, index } of text.matchAll(POSSIBLE_END)) {
    if (endsSentence(text, start, mark, index + mark.length)) cutAt(index + mark.length);
  }
  cutAt(text.length);
  return spans;
}
