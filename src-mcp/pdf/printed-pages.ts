// The numbers printed on a PDF's pages, which citations give. They often differ from the pages' places in the file.

/** One account of the number on each page. */
export type Numbering = (string | null)[];

const EDGE_LINES = 3;
/** A number at either end of a line, also as "- 12 -", "· 12 ·", "第 12 页" or "Page 12 of 30". */
const RUNNING_NUMBER =
  /^[\p{Pd}·•[(第\s]*(\d{1,6})(?![\d.,:]?\d)|\bpage (\d{1,6})\b|(?<![\d.,:/]|\d\p{Pd})(\d{1,6})[\p{Pd}·•\]页\s]*$/giu;
/** Plates or inserts shift a book's numbers. Fewer pages than this in step are more likely tables or footnotes. */
const FEWEST_IN_LATER_RUN = 5;

function listEdgeNumbers(page: string): Set<number> {
  const lines = page.split('\n').filter((line) => line.trim());
  const edges = [...lines.slice(0, EDGE_LINES), ...lines.slice(-EDGE_LINES)];
  const matches = edges.flatMap((line) => [...line.normalize('NFKC').matchAll(RUNNING_NUMBER)]);
  return new Set(matches.map((match) => Number(match[1] ?? match[2] ?? match[3])));
}

/** Numbers in headers and footers that go up by one from page to page. */
function findRunningNumbers(pages: string[]): Numbering | undefined {
  const sightings = pages.flatMap((page, index) =>
    [...listEdgeNumbers(page)].map((number) => ({ index, shift: number - index })),
  );
  const runs = [...Map.groupBy(sightings, ({ shift }) => shift).values()].sort(
    (one, other) => other.length - one.length,
  );
  // Two runs of one length, such as a preprint's own numbers and its line numbers, leave it open which is meant.
  const isTied = runs[0]?.length === runs[1]?.length && runs[0]?.[0]!.index === runs[1]?.[0]!.index;
  const numbering: Numbering = pages.map(() => null);
  let seen = 0;
  for (const run of runs) {
    const { index: first, shift } = run[0]!;
    const last = run.at(-1)!.index;
    const isLongEnough = run.length >= (run === runs[0] ? 2 : FEWEST_IN_LATER_RUN);
    if (!isLongEnough || run.some(({ index }) => numbering[index] && index !== first && index !== last)) continue;
    seen += run.length;
    // An opening page often shows no number.
    for (let index = Math.max(0, first - 1); index <= last; index++) {
      if (index + shift > 0) numbering[index] ??= String(index + shift);
    }
  }
  return !isTied && seen * 2 >= pages.length ? numbering : undefined;
}

/** What a PDF says of its own page numbers, the most trusted first. */
export function listNumberings(labels: Numbering, pages: string[]): Numbering[] {
  const running = findRunningNumbers(pages);
  if (!labels.some(Boolean)) return running ? [running] : [];
  if (!running) return [labels];
  // Many programs label the pages 1, 2, 3 whatever is printed on them.
  const onlyCounts = labels.every((label, index) => label === String(index + 1));
  const differs = running.some((number, index) => number && number !== labels[index]);
  return onlyCounts && differs ? [running] : [labels, running];
}

/** Reads `101--118`, `101-18` and `S12-S19`. A lone number may be an article's number or a count of pages. */
function parsePageRange(pages: string): { prefix: string; first: number; last: number } | undefined {
  const [, prefix = '', first, last] =
    /([A-Z]?)(\d+)\s*(?:[\p{Pd}−~～]+|\\textendash\W*)\s*[A-Z]?(\d+)/iu.exec(pages) ?? [];
  if (!first || !last) return undefined;
  return { prefix, first: Number(first), last: Number(first.slice(0, -last.length) + last) };
}

/** Undefined where nothing tells, or where the PDF is numbered otherwise than the work that the entry describes. */
export function choosePrintedPages(
  numberings: Numbering[],
  pageCount: number,
  entryPages = '',
): (string | undefined)[] | undefined {
  const range = parsePageRange(entryPages);
  if (range && numberings.length === 0 && range.last - range.first + 1 === pageCount) {
    return Array.from({ length: pageCount }, (_, index) => `${range.prefix}${range.first + index}`);
  }
  function isInRange(printed: string | null): boolean {
    const number = Number(/\d+$/.exec(printed ?? '')?.[0]);
    return !range || (number >= range.first && number <= range.last);
  }
  return numberings.find((numbering) => numbering.some(isInRange))?.map((printed) => printed ?? undefined);
}
