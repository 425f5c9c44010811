// Raised and lowered text. Flattened, 10³ would be 103 and log₁₀100 would be log10100.
import { writeScript } from './equations.ts';
import type { WordPiece } from './pieces.ts';

const FORMS = {
  raised: {
    plain: '0123456789+−-–=()abcdefghijklmnoprstuvwxyz',
    shifted: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ',
    sign: '^',
  },
  lowered: { plain: '0123456789+−-–=()aehijklmnoprstuvx', shifted: '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ', sign: '_' },
} as const;
/** Text is also moved off the baseline only to line it up, as beside a picture. That is longer than a script. */
const LONGEST_MOVED_SCRIPT = 12;

/** Rewrites pieces that stand together at one level. `before` and `after` are the text on each side. */
function writeGroup(group: WordPiece[], before: string, after: string): WordPiece[] {
  const { level, isOnlyMoved } = group[0]!;
  const text = group.map((piece) => piece.text).join('');
  const isOrdinal = /\d$/.test(before) && /^(st|nd|rd|th)\W*$/.test(text);
  const isLinedUp = isOnlyMoved && (text.length > LONGEST_MOVED_SCRIPT || !(before + after).trim());
  if (!level || isOrdinal || isLinedUp) return group;

  const { plain, shifted, sign } = FORMS[level];
  const shift = (character: string): string => shifted[plain.indexOf(character)] ?? character;
  const flatWouldMislead = /\d$/.test(before) || (/\d$/.test(text) && /^\d/.test(after));
  function readAsEarlier(piece: WordPiece): string | undefined {
    if (level === 'raised' && !isOnlyMoved) return piece.text.replace(/[\d+−-]/g, shift);
    return flatWouldMislead ? undefined : piece.text;
  }
  const shown = group.map((piece) => ({
    ...piece,
    text: piece.text.replace(/./g, shift),
    earlier: readAsEarlier(piece),
  }));
  if (!/[^\P{L}\p{Lm}]|[⁰¹²³⁴-⁹₀-₉][./]\S/u.test(shown.map((piece) => piece.text).join(''))) return shown;

  // Unicode has no raised or lowered form of some character, so the group is written as in an equation.
  const [, space, script, end] = /^(\s*)(.*?)(\s*)$/s.exec(text)!;
  const runsOn = !end && /^[\p{L}\p{N}]/u.test(after);
  const [opening, closing] = runsOn || writeScript(sign, script!) !== sign + script! ? [`${sign}(`, ')'] : [sign, ''];
  return shown.map((piece, at) => {
    let own = group[at]!.text;
    if (at === 0) own = own.replace(/^\s*/, space + opening);
    if (at === group.length - 1) own = own.replace(/\s*$/, closing + end);
    return { ...piece, text: own };
  });
}

/** The pieces of one paragraph, with what is raised or lowered written so. */
export function writeScripts(pieces: WordPiece[]): WordPiece[] {
  const groups: WordPiece[][] = [];
  for (const piece of pieces) {
    const last = groups.at(-1);
    if (piece.level && last?.[0]!.level === piece.level) last.push(piece);
    else groups.push([piece]);
  }
  return groups.flatMap((group, at) =>
    group[0]!.level ? writeGroup(group, groups[at - 1]?.at(-1)!.text ?? '', groups[at + 1]?.[0]!.text ?? '') : group,
  );
}
