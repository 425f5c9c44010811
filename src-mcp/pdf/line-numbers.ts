// Manuscripts and preprints number their lines in the margin, and PDFium reads the numbers into the sentences.
import type { Box, Correction, PageLayout } from './layout.ts';

/** A number that stands alone. PDFium may put a margin's number anywhere in its line. `start` and `end` take in the space that goes with it. */
interface MarginNumber {
  value: number;
  digits: number;
  length: number;
  start: number;
  end: number;
}

type PlacedNumber = MarginNumber & { box: Box };
type PrintedLine = { text: string; start: number; box: Box };

const LINE = /[^\r\n\ufffe]+\ufffe?/g;
const FEWEST_NUMBERS = 3;
const STEPS = [1, 2, 5, 10];
/** In points. A line further than this from the numbers is in another column. */
const WIDEST_MARGIN = 110;
const SHORTEST_FULL_LINE = 140;

function listCandidates(text: string): MarginNumber[] {
  return [...text.matchAll(/\d(?<![^\s\ufffe]\d)\d{0,4}(?!\S)/g)].map(({ 0: number, index: digits }) => {
    const { length } = number;
    const startsLine = digits === 0 || text[digits - 1] !== ' ';
    const [after = ''] = startsLine ? /^(?: ?\r\n| )?/.exec(text.slice(digits + length, digits + length + 3))! : [];
    return {
      value: Number(number),
      digits,
      length,
      start: startsLine ? digits : digits - 1,
      end: digits + length + after.length,
    };
  });
}

/** Those that are one of three in a row, such as 41, 42, 43 or 5, 10, 15. */
function keepCounting<One extends MarginNumber>(candidates: One[], step: number): One[] {
  const values = new Set(candidates.map(({ value }) => value).filter((value) => value % step === 0));
  const startsRow = (first: number): boolean => [0, 1, 2].every((next) => values.has(first + next * step));
  return candidates.filter(({ value }) => [0, 1, 2].some((back) => startsRow(value - back * step)));
}

function measure(page: PageLayout, start: number, end: number): Box | undefined {
  const first = page.findRoom(start);
  const last = page.findRoom(end - 1);
  return first && last && { ...first, right: Math.max(first.right, last.right) };
}

function overlapsAcross(one: Box, other: Box): boolean {
  return one.left < other.right && other.left < one.right;
}

function isLevel(one: Box, other: Box): boolean {
  return one.bottom < other.top && other.bottom < one.top;
}

/** Numbers that stand one under another. */
function groupIntoColumns(numbers: PlacedNumber[]): PlacedNumber[][] {
  const columns: PlacedNumber[][] = [];
  for (const number of numbers.toSorted((one, other) => other.box.bottom - one.box.bottom)) {
    const column = columns.find((one) => overlapsAcross(one.at(-1)!.box, number.box));
    if (column) column.push(number);
    else columns.push([number]);
  }
  return columns;
}

/** The page's lines as they would be without these numbers. */
function listLines(page: PageLayout, numbers: MarginNumber[]): PrintedLine[] {
  const blanked = page.text.split('');
  for (const { digits, length } of numbers) blanked.fill(' ', digits, digits + length);
  return [...blanked.join('').matchAll(LINE)].flatMap(({ 0: line, index }) => {
    // A loose accent at the end of a line says nothing of where the line ends.
    const text = line.replace(/[\p{Sk}ˆˇ]/gu, ' ').trim();
    const start = index + line.search(/[^\s\p{Sk}ˆˇ]/u);
    const box = text && measure(page, start, start + text.length);
    return box ? [{ text, start, box }] : [];
  });
}

/** The cells of a table's row are further apart than the words in them. */
function hasCells(page: PageLayout, { text, start, box }: PrintedLine): boolean {
  const gaps = [...text.matchAll(/(?<=\S) (?=\S)/g)]
    .map(({ index }) => (page.findRoom(start + index + 1)?.left ?? 0) - (page.findRoom(start + index - 1)?.right ?? 0))
    .sort((one, other) => one - other);
  return (gaps.at(-1) ?? 0) > Math.max((box.top - box.bottom) * 0.8, (gaps[gaps.length >> 1] ?? 0) * 2.5);
}

/** The lines that carry on the sentence of a full line above them. Rows of a table and items of a list do not. */
function listRunOnLines(page: PageLayout, lines: PrintedLine[]): PrintedLine[] {
  const right = Math.max(...lines.map(({ box }) => box.right));
  return lines.filter(({ text, box }, at) => {
    const above = lines[at - 1];
    if (!above || !/^[\p{Ll}\p{Lo}\d(]/u.test(text)) return false;
    // A page's number or footer follows its last line too.
    if (!/\p{L}/u.test(text) || above.box.bottom - box.top > (box.top - box.bottom) * 2.5) return false;
    const width = above.box.right - above.box.left;
    const isFull = width > SHORTEST_FULL_LINE && right - above.box.right < width * 0.3;
    return isFull && /[\p{L},，、\ufffe-]$/u.test(above.text) && !hasCells(page, above);
  });
}

function isInMargin(page: PageLayout, column: PlacedNumber[], step: number, lines: PrintedLine[]): boolean {
  const boxes = column.map(({ box }) => box);
  const strip: Box = {
    left: Math.min(...boxes.map(({ left }) => left)) - 1,
    right: Math.max(...boxes.map(({ right }) => right)) + 1,
    top: boxes[0]!.top,
    bottom: boxes.at(-1)!.bottom,
  };
  const near = lines.filter(({ box }) => Math.max(box.left - strip.right, strip.left - box.right) < WIDEST_MARGIN);
  const beside = near.filter(({ box }) => isLevel(box, strip));
  const runOn = listRunOnLines(page, near);
  const runOnBeside = runOn.filter(({ box }) => isLevel(box, strip));
  const crossing = beside.filter(({ box }) => overlapsAcross(box, strip));
  if (crossing.length > beside.length / 10 || runOn.some(({ box }) => overlapsAcross(box, strip))) return false;
  if (runOnBeside.length < Math.max(1, Math.min(column.length, beside.length) / 6)) return false;
  // In a numbered list, the line that carries on an item has no number.
  const numbered = runOnBeside.filter((line) => boxes.some((box) => isLevel(box, line.box)));
  return numbered.length >= (runOnBeside.length * (step === 1 ? 0.7 : 0.3)) / step;
}

/** Takes out numbers that count up in a strip of their own beside running text. */
export function dropLineNumbers(page: PageLayout): Correction[] {
  const candidates = listCandidates(page.text);
  if (candidates.length < FEWEST_NUMBERS) return [];
  const counting = new Set(STEPS.flatMap((step) => keepCounting(candidates, step)));
  const placed = [...counting].flatMap((candidate) => {
    const box = measure(page, candidate.digits, candidate.digits + candidate.length);
    return box ? [{ ...candidate, box }] : [];
  });
  const columns = groupIntoColumns(placed).flatMap((all) => {
    const step = STEPS.find((one) => keepCounting(all, one).length >= all.length * 0.8);
    const numbers = step ? keepCounting(all, step) : [];
    const rises = numbers.filter(({ value }, at) => value === (numbers[at - 1]?.value ?? 0) + step!).length;
    return step && rises >= (numbers.length - 1) * 0.7 ? [{ numbers, step }] : [];
  });
  if (columns.length === 0) return [];
  const lines = listLines(
    page,
    columns.flatMap(({ numbers }) => numbers),
  );
  return columns
    .filter(({ numbers, step }) => isInMargin(page, numbers, step, lines))
    .flatMap(({ numbers }) => numbers.map(({ start, end }) => ({ start, end, text: '' })));
}
