// Fonts draw a Chinese character and its radical with one glyph, so a PDF often has the radical's code point.

/** Each radical of the supplement block, then its character, from Unicode's EquivalentUnifiedIdeograph.txt. */
const PAIRS = [
  '⺁厂⺂乛⺃乚⺄乙⺅亻⺆冂⺈刀⺉刂⺊卜⺋㔾⺌小⺍小⺎兀⺏尣⺐尢⺒巳⺓幺⺔彑⺖忄⺗心⺘扌⺙攵⺛旡⺜日⺝月⺞歺',
  '⺟母⺠民⺡氵⺢氺⺣灬⺤爫⺥爫⺦丬⺧牛⺨犭⺩王⺫目⺬示⺭礻⺯糹⺰纟⺱罓⺲罒⺳㓁⺴冗⺶羊⺹耂⺺肀⺻聿⺼肉⺾艹',
  '⺿艹⻀艹⻁虎⻂衤⻃覀⻄西⻅见⻆角⻈讠⻉贝⻋车⻌辶⻍辶⻎辶⻏邑⻐钅⻑長⻒镸⻓长⻔门⻖阝⻗雨⻘青⻙韦⻚页⻛风',
  '⻜飞⻝食⻟飠⻠饣⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜⻲亀⻳龟',
].join('');
const RADICAL = /[\u2e80-\u2fd5\uf900-\ufaff]/g;

function toCharacter(radical: string): string {
  // Unicode gives this radical the traditional form, though simplified fonts use it for 户.
  if (radical === '\u2f3e') return '户';
  const at = PAIRS.indexOf(radical);
  return at < 0 ? radical.normalize('NFKC') : PAIRS[at + 1]!;
}

/** Radicals and compatibility characters become the ordinary characters that they look like. */
export function replaceLookAlikes(text: string): string {
  return text.replace(RADICAL, toCharacter);
}
