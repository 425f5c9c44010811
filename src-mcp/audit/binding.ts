// Finds the sentences that a model means by a few of their words.
import { QiongliError } from '../../src-core/errors.ts';
import { lettersAndDigits } from '../text/plain.ts';
import { isSameBlock, needsEvidence, type PlacedSentence } from './sentences.ts';

type Spelling = (text: string) => string;

const toOneLine: Spelling = (text) => text.replace(/\s+/g, ' ').trim();
const CITATION = /\[[^[\]]*\]|\\[a-z]*cite[a-z]*\*?(?:\[[^\]]*\])*\{[^{}]*\}/gi;

/** From the strictest to the loosest, since a model may copy the markup, the prose, or the prose without citations. */
const SPELLINGS: Spelling[] = [toOneLine, lettersAndDigits, (text) => lettersAndDigits(text.replace(CITATION, ''))];

export type SentenceFinder = (words: string) => PlacedSentence[][];

/**
 * Gives each place where the words stand, as the sentences that they touch there. Words that are in one of
 * `preferred` are not looked for in the rest, and a sentence that stands twice is one place.
 */
export function createSentenceFinder(all: PlacedSentence[], preferred: Set<PlacedSentence>): SentenceFinder {
  const spelled = new Map<string, { text: string; ends: number[] }>();
  function spellAll(form: 'markup' | 'text', strictness: number): { text: string; ends: number[] } {
    const name = form + strictness;
    if (!spelled.has(name)) {
      const parts = all.map((sentence) => SPELLINGS[strictness]!(sentence[form]) + (strictness === 0 ? ' ' : ''));
      let length = 0;
      spelled.set(name, { text: parts.join(''), ends: parts.map((part) => (length += part.length)) });
    }
    return spelled.get(name)!;
  }
  function findPlaces(words: string, form: 'markup' | 'text', strictness: number): PlacedSentence[][] {
    const wanted = SPELLINGS[strictness]!(words);
    const { text, ends } = spellAll(form, strictness);
    const places = new Map<string, PlacedSentence[]>();
    let first = 0;
    for (let at = wanted ? text.indexOf(wanted) : -1; at >= 0; at = text.indexOf(wanted, at + 1)) {
      while (ends[first]! <= at) first++;
      let last = first;
      while (ends[last]! < at + wanted.length) last++;
      const touched = all.slice(first, last + 1);
      const key = touched.map(({ path, id }) => path + id).join();
      if (!places.get(key)?.some((sentence) => preferred.has(sentence))) places.set(key, touched);
    }
    return [...places.values()];
  }
  return (words) => {
    for (const strictness of SPELLINGS.keys()) {
      for (const form of ['markup', 'text'] as const) {
        const places = findPlaces(words, form, strictness);
        const favoured = places.filter((place) => place.some((sentence) => preferred.has(sentence)));
        if (places.length > 0) return favoured.length > 0 ? favoured : places;
      }
    }
    return [];
  };
}

/** Words that run over several sentences name one only if no other of them needs evidence. */
function narrowToOne(touched: PlacedSentence[]): PlacedSentence | undefined {
  const [first, second] = touched.filter(needsEvidence);
  return second ? undefined : (first ?? touched[0]);
}

/** The one sentence that holds a claim's text, if there is one. */
export function bindByText(find: SentenceFinder, text: string): PlacedSentence | undefined {
  const [place, rival] = find(text);
  return place && !rival ? narrowToOne(place) : undefined;
}

function requireOnePlace(places: PlacedSentence[][], field: string): PlacedSentence[] {
  const [place, rival] = places;
  if (!place) {
    throw new QiongliError(
      'at-not-found',
      `${field}.at is in no sentence, caption or table row of the draft.`,
      'Copy a few words exactly from the sentence as your draft has it.',
    );
  }
  if (rival) {
    const lines = places.slice(0, 5).map(([first]) => `${first!.path}:${first!.line}`);
    throw new QiongliError(
      'at-ambiguous',
      `${field}.at is in more than one sentence: ${lines.join(', ')}.`,
      'Give more of the words of the one that you mean.',
    );
  }
  return place;
}

export function bindByWords(find: SentenceFinder, at: string, field: string): PlacedSentence {
  const sentence = narrowToOne(requireOnePlace(find(at), field));
  if (sentence) return sentence;
  throw new QiongliError(
    'at-ambiguous',
    `${field}.at runs over several sentences that need evidence.`,
    'Give each sentence its own claim, with words from that sentence alone.',
  );
}

/**
 * The sentences that one `untraced` entry covers: those that its words touch, all from one to another for
 * "first words … last words", and a whole table or paragraph for its caption or a sentence that needs nothing.
 */
export function listExcused(find: SentenceFinder, all: PlacedSentence[], at: string, field: string): PlacedSentence[] {
  const ends = at.split(/…|\.\.\./).filter((words) => words.trim());
  const isRange = ends.length === 2 && find(at).length === 0;
  const touched = (isRange ? ends : [at]).flatMap((words) => requireOnePlace(find(words), field));
  const first = touched[0]!;
  const isWholeBlock = first.kind === 'caption' || !touched.some(needsEvidence);
  // A range stays in its block, or one entry could excuse a whole draft.
  const inBlock = all.filter((sentence) => isSameBlock(sentence, first));
  if (isWholeBlock) return [...new Set([...inBlock, ...touched])];
  return isRange ? inBlock.filter(({ start }) => start >= first.start && start <= touched.at(-1)!.start) : touched;
}
