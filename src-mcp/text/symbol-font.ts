// The Symbol font draws Greek letters and signs at the codes of ordinary ones: its "m" is μ.

const FIRST_CODE = 0x20;
/** By code, 32 to a row. */
const CHARACTERS = [
  ' !∀#∃%&∋()∗+,−./0123456789:;<=>?',
  '≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_',
  '‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼\ufffd',
  '\ufffd'.repeat(32),
  '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵',
  'ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓',
  '◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\ufffd⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭\ufffd',
].join('');

/** Fonts such as Segoe UI Symbol are ordinary ones. A PDF puts a tag before the name of a font that it embeds. */
export function isSymbolFont(name = ''): boolean {
  return /^(?:[A-Z]{6}\+)?Symbol(?: ?MT)?$/i.test(name.trim());
}

/** Windows also gives each character of the font a private code, 0xF000 higher. */
export function decodeSymbol(code: number): string {
  return CHARACTERS[(code & 0xff) - FIRST_CODE] ?? '\ufffd';
}
