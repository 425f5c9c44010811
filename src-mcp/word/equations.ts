// Word's equations as one line of text, much as its own linear format has them: (a+b)/c, √x, ∑_(i=1)^n x.
import { findChild, listDescendants, readSwitch, readValue, type XmlElement } from './xml.ts';

type RunReader = (run: XmlElement) => string;

const ONE_TERM = /^(?:\d+(?:\.\d+)?|\p{L}\p{M}*|[^\p{L}\p{N}])?$/u;
const ONE_WORD = /^[\p{L}\p{M}\p{N}]*$/u;
const ROOTS: Record<string, string> = { '': '√', 2: '√', 3: '∛', 4: '∜' };
/** Other programs write an accent as a sign of its own. */
const COMBINING: Record<string, string> = { '^': '\u0302', '~': '\u0303', '‾': '\u0305', '¯': '\u0305' };
/** These end in a term that would run into the next one. */
const OPEN_ENDED = new Set(['m:sSup', 'm:sSub', 'm:sSubSup', 'm:rad', 'm:nary', 'm:func', 'm:limLow', 'm:limUpp']);

function isBracketed(text: string): boolean {
  let depth = 0;
  for (const [at, character] of text.split('').entries()) {
    if ('([{'.includes(character)) depth++;
    if (')]}'.includes(character)) depth--;
    if (depth === 0) return at > 0 && at === text.length - 1;
  }
  return false;
}

function bracket(text: string, plain = ONE_TERM): string {
  return plain.test(text) || isBracketed(text) ? text : `(${text})`;
}

export function writeScript(sign: '^' | '_', text: string): string {
  return text && sign + (ONE_WORD.test(text) ? text : bracket(text));
}

function readStructure(element: XmlElement, readRun: RunReader): string {
  const { name } = element;
  const settings = findChild(element, `${name}Pr`);
  const readAll = (parent: XmlElement, wanted: string): string[] =>
    parent.children.filter((child) => child.name === wanted).map((child) => readEquation(child, readRun));
  const read = (wanted: string): string => readAll(element, wanted).join('');
  const readUnlessHidden = (wanted: string): string => (readSwitch(settings, `${wanted}Hide`) ? '' : read(wanted));
  const readScripts = (): string =>
    writeScript('_', readUnlessHidden('m:sub')) + writeScript('^', readUnlessHidden('m:sup'));
  const readBase = (): string => bracket(read('m:e'), /^[^+−\-±/=^√]*$/);

  // A structure that is a tracked deletion leaves only what was kept inside it.
  if (findChild(settings, 'm:ctrlPr', 'w:del')) return readEquation(element, readRun);
  switch (name) {
    case 'm:r':
    case 'w:r':
      return readRun(element);
    case 'w:del':
    case 'w:moveFrom':
      return '';
    case 'm:f':
      return bracket(read('m:num')) + (readValue(settings, 'm:type') === 'noBar' ? '¦' : '/') + bracket(read('m:den'));
    case 'm:rad': {
      const degree = readUnlessHidden('m:deg');
      return Object.hasOwn(ROOTS, degree) ? ROOTS[degree] + bracket(read('m:e')) : `√(${degree}&${read('m:e')})`;
    }
    case 'm:d': {
      const inside = readAll(element, 'm:e').join(readValue(settings, 'm:sepChr') ?? '|');
      return (readValue(settings, 'm:begChr') ?? '(') + inside + (readValue(settings, 'm:endChr') ?? ')');
    }
    case 'm:nary':
      return `${readValue(settings, 'm:chr') ?? '∫'}${readScripts()} ${bracket(read('m:e'), /^[^+−\-±]*$/)}`;
    case 'm:sSup':
    case 'm:sSub':
    case 'm:sSubSup':
      return readBase() + readScripts();
    case 'm:sPre':
      return `(${readScripts()})${readBase()}`;
    case 'm:limLow':
    case 'm:limUpp':
      return readBase() + writeScript(name === 'm:limLow' ? '_' : '^', read('m:lim'));
    case 'm:func':
      return `${read('m:fName')} ${bracket(read('m:e'), ONE_WORD)}`.replace(/(?<=^\p{L}+) \(/u, '(');
    case 'm:acc':
      return (
        bracket(read('m:e')) + (readValue(settings, 'm:chr') ?? '^').replace(/[\^‾¯~]/, (sign) => COMBINING[sign]!)
      );
    case 'm:bar':
      return bracket(read('m:e')) + (readValue(settings, 'm:pos') === 'top' ? '\u0305' : '\u0332');
    case 'm:m': {
      const rows = element.children.filter((child) => child.name === 'm:mr');
      return rows.map((row) => readAll(row, 'm:e').join(', ')).join('; ');
    }
    case 'm:eqArr':
      // An ampersand marks where the rows line up.
      return readAll(element, 'm:e').join('; ').replaceAll('&', '');
    case 'm:phant':
      return readSwitch(settings, 'm:show') === false ? '' : read('m:e');
    default:
      return readEquation(element, readRun);
  }
}

/** `readRun` gives the text that a run shows. */
export function readEquation(element: XmlElement, readRun: RunReader): string {
  const terms = element.children
    .filter(({ name }) => !name.endsWith('Pr'))
    .map((child) => ({ name: child.name, text: readStructure(child, readRun) }))
    .filter(({ text }) => text);
  const written = terms.map(({ name, text }, at) => {
    const touchesLast = /[\p{L}\p{N}/]$/u.test(terms[at - 1]?.text ?? '');
    const touchesNext = /^[\p{L}\p{N}(√]/u.test(terms[at + 1]?.text ?? '');
    // Two and a half is not 21/2.
    if (name === 'm:f' && (touchesLast || touchesNext)) return `(${text})`;
    return OPEN_ENDED.has(name) && touchesNext ? `${text} ` : text;
  });
  return written.join('');
}

/** The first release wrote no brackets or spaces of its own. Undefined where that lost more than the extent of a script. */
export function readEquationAsEarlier(equation: XmlElement, text: string): string | undefined {
  const isLossy = listDescendants(equation).some(({ name }) =>
    /^m:(f|rad|d|nary|acc|bar|m|eqArr|sPre|lim)$/.test(name),
  );
  return isLossy
    ? undefined
    : text.replace(/(?<=_)\(([^()]*)\)/g, '$1').replace(/(?<=[_^][\p{L}\p{N},]+) (?=[\p{L}(])/gu, '');
}
