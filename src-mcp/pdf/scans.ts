// Pages whose words are in a picture. A library's stamp or a page number gives such a page a little text.

/** A page with more characters than this has text of its own, and its pictures are not measured. */
export const LONGEST_STAMP = 600;
/** A line or two, such as a running head. */
const LONGEST_OWN_TEXT = 200;
const SMALLEST_SCAN = 0.4;

export interface PageContent {
  text: string;
  /** How much of the page its pictures cover, from 0 to 1. */
  pictureShare: number;
  hasDrawing: boolean;
}

/** Without digits, because a stamp may hold the page's number. */
function listLines({ text }: PageContent): string[] {
  return text
    .split('\n')
    .map((line) => line.replace(/[\d\s]+/g, ''))
    .filter(Boolean);
}

/** `pictures` counts pages from 1. A file `isScan` if it has no text at all but a stamp repeated on its pictures. */
export function findPicturePages(pages: PageContent[]): { pictures: number[]; isScan: boolean } {
  const covered = pages.filter(({ pictureShare }) => pictureShare >= SMALLEST_SCAN);
  const sightings = Map.groupBy(
    covered.flatMap((page) => [...new Set(listLines(page))]),
    (line) => line,
  );
  const isStamp = (line: string): boolean => sightings.get(line)!.length > Math.max(1, covered.length / 2);
  const ownLengths = new Map(
    covered.map((page) => [
      page,
      listLines(page)
        .filter((line) => !isStamp(line))
        .join('').length,
    ]),
  );
  const isPicture = (page: PageContent): boolean =>
    ownLengths.has(page) ? ownLengths.get(page)! <= LONGEST_OWN_TEXT : page.hasDrawing && listLines(page).length === 0;
  return {
    pictures: pages.flatMap((page, index) => (isPicture(page) ? [index + 1] : [])),
    isScan: pages.every((page) => !page.text.trim() || ownLengths.get(page) === 0),
  };
}

/** As "2-4, 7". */
export function describePages(pages: number[]): string {
  const all = new Set(pages);
  const firsts = pages.filter((page) => !all.has(page - 1));
  const lasts = pages.filter((page) => !all.has(page + 1));
  const ranges = firsts.map((first, at) => (first === lasts[at] ? `${first}` : `${first}-${lasts[at]}`));
  return ranges.length > 12 ? `${ranges.slice(0, 12).join(', ')}, …` : ranges.join(', ');
}
