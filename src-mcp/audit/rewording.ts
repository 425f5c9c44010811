// Which of a draft's sentences only say an old one again in other words.
import { listStems, measureOverlap } from '../text/word-overlap.ts';
import { isSameBlock, type PlacedSentence } from './sentences.ts';

/** Editing also joins sentences and splits them. */
const MOST_JOINED = 3;
/** A sentence that is taken over from another document must also read like the one there. */
const LEAST_OVERLAP = 0.5;

/** Each sentence with facts, alone and with those that follow it in its paragraph. Shorter runs come first. */
function listRuns(sentences: PlacedSentence[]): PlacedSentence[][] {
  const stating = sentences.filter(({ facts }) => facts.length > 0);
  return Array.from({ length: MOST_JOINED }, (_, more) =>
    stating
      .map((_first, at) => stating.slice(at, at + more + 1))
      .filter((run) => run.length > more && run.every((one) => one.kind !== 'row' || more === 0))
      .filter((run) => run.every((one) => isSameBlock(one, run[0]!))),
  ).flat();
}

function joinFacts(run: PlacedSentence[]): string {
  return [...new Set(run.flatMap(({ facts }) => facts))].sort().join('\n');
}

function listRunStems(run: PlacedSentence[]): Set<string> {
  return listStems(run.map(({ text }) => text).join(' '));
}

/**
 * The old sentences that each added one rewords: those with the same citations, locators, numbers and quotations.
 * An old sentence is used once, so it cannot vouch for several new ones. `elsewhere` is in another document.
 */
export function findRewordings(
  added: PlacedSentence[],
  removed: PlacedSentence[],
  elsewhere: PlacedSentence[],
): Map<PlacedSentence, PlacedSentence[]> {
  const oldRuns = Map.groupBy([...listRuns(removed), ...listRuns(elsewhere)], joinFacts);
  const isRemoved = new Set(removed);
  const pairs = listRuns(added).flatMap((run) =>
    (oldRuns.get(joinFacts(run)) ?? [])
      .filter((old) => old.length === 1 || run.length === 1)
      .map((old) => ({ run, old, overlap: measureOverlap(listRunStems(run), listRunStems(old)) }))
      .filter(({ old, overlap }) => overlap >= LEAST_OVERLAP || (isRemoved.has(old[0]!) && run.length === 1)),
  );
  const rewordings = new Map<PlacedSentence, PlacedSentence[]>();
  const used = new Set<PlacedSentence>();
  for (const { run, old } of pairs.sort((one, other) => other.overlap - one.overlap)) {
    if ([...run, ...old].some((sentence) => used.has(sentence))) continue;
    for (const sentence of [...run, ...old]) used.add(sentence);
    for (const sentence of run) rewordings.set(sentence, old);
  }
  return rewordings;
}
