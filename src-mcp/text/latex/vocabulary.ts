// What LaTeX's commands and environments mean for a reader. A command that is not here shows its arguments.
import { toWordSet } from '../patterns.ts';

function toPairs(list: string): [string, string][] {
  return [...toWordSet(list)].map((pair) => pair.split(/(?<=.)=/) as [string, string]);
}

/** Words by the count that is their index. */
function toCounts(...lists: string[]): Map<string, number> {
  return new Map(lists.flatMap((list, count) => [...toWordSet(list)].map((name): [string, number] => [name, count])));
}

export const ACCENTS = new Map(
  toPairs(
    '`=\u0300 \'=\u0301 ^=\u0302 ~=\u0303 ==\u0304 u=\u0306 .=\u0307 "=\u0308 r=\u030a H=\u030b v=\u030c d=\u0323 c=\u0327 k=\u0328',
  ),
);

export const SYMBOLS = new Map([
  ...toPairs(`%=% &=& $=$ #=# _=_ {={ }=} ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å l=ł L=Ł i=i j=j S=§ P=¶
    dots=… ldots=… textellipsis=… textendash=– textemdash=— textminus=− textpm=± pm=± texttimes=× times=× textless=<
    textgreater=> textdegree=° degree=° celsius=°C textmu=μ percent=% textpercent=% pounds=£ euro=€ texteuro=€
    textbackslash=\\ textasciitilde=~ textunderscore=_ textbar=| slash=/ dag=† copyright=© textregistered=®
    textquotedblleft=“ textquotedblright=” textquoteleft=‘ textquoteright=’ textquotesingle=' glqq=„ grqq=“
    LaTeX=LaTeX TeX=TeX BibTeX=BibTeX eg=e.g. ie=i.e. pno=p. ppno=pp. psq=f. psqq=ff.`),
  ['etal', 'et al.'],
  ...[' ', '\n', '\t', ';', ':', 'quad', 'qquad', 'space', 'enspace', 'newline', 'linebreak', 'hfill', 'and'].map(
    (name): [string, string] => [name, ' '],
  ),
  [',', '\u202f'],
  ['thinspace', '\u202f'],
]);

/** How many of a command's arguments are not prose. Any further ones are read. */
export const SKIPPED_ARGUMENTS = toCounts(
  'footnotemark pagebreak nopagebreak printbibliography',
  `label index glossary input include includeonly subfile SweaveInput SweaveOpts includegraphics includepdf graphicspath
   lstinputlisting verbatiminput VerbatimInput lstset tikzset documentclass usepackage RequirePackage bibliography
   shortcites nobibliography bibliographystyle addbibresource setcitestyle citestyle vspace hspace enlargethispage pagestyle
   thispagestyle pagenumbering geometry newgeometry hypersetup captionsetup sisetup linespread setstretch color textcolor
   colorbox rowcolor cellcolor arrayrulecolor scalebox rotatebox raisebox parbox href hyperlink hypertarget phantom
   hphantom vphantom todo needcite marginpar author date affiliation affil address institute email orcid markright
   selectlanguage foreignlanguage stepcounter refstepcounter newlength newcounter noalign rowfont tnote zihao ding`,
  `setlength addtolength setcounter addtocounter setkeys rule fontsize resizebox multicolumn multirow fcolorbox import
   subimport defcitealias markboth newtheorem DeclareMathOperator numberwithin pdfbookmark addtocontents`,
  'addcontentsline definecolor',
);

/** The same for environments. */
export const ENVIRONMENT_ARGUMENTS = toCounts(
  '',
  `tabular longtable longtable* tabu longtabu tblr longtblr talltblr supertabular NiceTabular minipage multicols
   subfigure subtable spacing adjustbox otherlanguage column`,
  'tabular* tabularx tabulary xltabular wrapfigure wraptable CJK CJK* adjustwidth list',
);

export const NOT_PROSE =
  /^(?:equation|align|alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|displaymath|math|dmath|array|tikzpicture|tikzcd|pspicture|picture|axis|algorithmic|forest)\*?$/;
/** Environments that change only the look of the words in them, in mid-sentence too. */
export const INLINE = /^(?:em|itshape|bfseries|small|footnotesize|CJK\*?|otherlanguage\*?|subequations|sloppypar)$/;
export const HEADINGS = toWordSet(
  'title subtitle part chapter section subsection subsubsection paragraph subparagraph frametitle',
);
export const CAPTIONS = toWordSet('caption subcaption captionof bicaption tbl');
export const NOTES = toWordSet('footnote footnotetext endnote sidenote tablefootnote thanks');
/** Commands that hold prose even before \begin{document}. */
export const ABSTRACTS = toWordSet('abstract Abstract');
export const CODE = toWordSet(
  'texttt code verb Verb lstinline mintinline url path doi Sexpr samp file command env option',
);
export const CROSS_REFERENCE = /^(?:eq|page|auto|name|sub|[cCvV](?:page)?)?ref$/;
export const RULES = toWordSet('hline midrule toprule bottomrule endhead endfirsthead Xhline');
export const PARTIAL_RULES = toWordSet('cline cmidrule hhline addlinespace');
export const QUOTING = toWordSet('enquote say textquote blockquote epigraph dQuote');
export const QUANTITIES = toWordSet('num SI qty numprint numrange SIrange qtyrange');
/** Followed by a bare length or count, as in \vskip 2mm or \looseness=-1. */
export const TAKES_LENGTH = /(?:skip|kern|sep|indent|width|height|penalty|looseness|tolerance|stretch)$/;

/** The commands of LaTeX, natbib, BibLaTeX, csquotes, apacite and harvard. */
export const CITING =
  /^(?!shortcites)(?:(?:no|paren|foot|text|smart|super|auto|full|footfull|short|mask|online|up|inline|[pfsta]?vol|ftvol|[pf]?note|possessive|new)?cite(?:s|[tp]|al[tp]|[tp]alias|author|fullauthor|year|yearpar|title|date|url|num|n|A|NP|authorNP|yearNP|asnoun|name|texts?(?<=footcitetexts?))?|(?:foreign|hyphen)?(?:text|block)cquote|bibentry)$/i;
/** Another command counts as citing if its name says so, as \mycite or \citeown do, but not \excite or \citestyle. */
export const NAMED_AS_CITING =
  /^(?!(?:ex|in|re|soli|def|short)cite|.*(?:style|font|color|todo|need)|cite(?:text|form|index|dash|left|right|mid|punct|reset|setup|option)|Declare|At)[a-zA-Z]*[cC]ite/;
export const NARRATIVE = /^(?:citet|textcites?|citeauthor|citeA|citeasnoun|possessivecite)$/i;
