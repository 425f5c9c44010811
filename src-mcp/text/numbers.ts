// Tells the numbers that are data from years, cross-references, names, levels and the rest.
import type { DataNumber } from './manuscript.ts';
import { anyOf } from './patterns.ts';

/** Stands for text that is not to be read, such as code. It counts as a word. */
export const MASK = '\ue000';

const DIGITS = String.raw`(?:\d{1,3}(?:[,\u2009\u202f]\d{3})+(?!\d)|\d+)(?:[.·]\d+)?|(?<![\p{L}.)])\.\d+`;
const POWER = String.raw`(?:\^[-−+]?\d+|[⁻⁺]?[⁰¹²³⁴-⁹]+)`;
const NUMBER = new RegExp(
  String.raw`(?<![\p{sc=Latin}\p{sc=Greek}\d_^#${MASK}]|[\p{sc=Latin}\p{sc=Greek}${MASK}][-‑]|[_^][-−]|\d\.)` +
    String.raw`(?:(?<![\d%)]\s?|[-–+]/?)[-−–](?=[\d.]))?(?:10${POWER}|(?:${DIGITS})(?:\s?[×x*·]\s?10${POWER}|[eE][-−+]?\d+)?)(?:\s?[%％‰])?`,
  'gu',
);

const MONTH =
  '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\b';
const YEAR = String.raw`(?:1[5-9]|20)\d\d`;
const UNITS_OF_STUDY =
  'participants|patients|subjects|respondents|students|children|adults|people|women|men|individuals|households|firms|schools|hospitals|countries|sites|animals|mice|rats|observations|cases|deaths|events|samples|records|studies|papers|articles|interviews|replications|iterations|trials';
const ITEM = String.raw`(?!0\.\d|\d+ (?:${UNITS_OF_STUDY})\b)\(?(?:[A-Z]\.?)?\d+(?:\.\d+)*[a-z]?\)?(?![\d%]|[.,]\d)`;
const ITEMS = String.raw`${ITEM}(?:(?:\s?[-–,]\s?|,? (?:and|or|to|through|&|vs\.?) )${ITEM})*`;
const PARTS =
  'table|figure|section|subsection|chapter|appendix|appendice|equation|formula|theorem|lemma|corollary|proposition|definition|assumption|remark|algorithm|listing|example|exercise|page|line|paragraph|footnote|note|column|row|panel|step|part|item|model|study|studie|experiment|hypothesis|hypothese|question|aim|phase|stage|wave|round|type|grade|level|group|condition|node|reviewer|referee|comment|point|volume|issue|article|box|day|week|visit|time|subject|participant|patient|case|treatment|state|cluster|class|factor|component|scenario|rule|FAQ';
const SOFTWARE =
  'R|Python|Stata|SPSS|SAS|MATLAB|Matlab|Mplus|Julia|Java|NVivo|Prism|JASP|jamovi|AMOS|Amos|RStudio|Excel|Windows|Ubuntu|macOS|G\\*Power|Statistics';
const LEVEL = String.raw`(?:0?\.(?:10?|05|0{1,3}1|005|9[059]?)|(?:0\.1|1|5|10|90|95|99)\s?(?:%|percent|per cent))(?!\d)`;
const LEVELS = String.raw`(?<![\d.])${LEVEL}(?:(?:,|,? and|,? or) ${LEVEL})*`;
const IN_WORDS = anyOf(
  'giu',
  /\b(?:https?:\/\/|www\.|doi:\s?|10\.\d{4,9}\/|arXiv:\s?)[!-~]+|\b(?:ISBN|ISSN|PMID|ORCID|ISO)[: ]+[\dX-]+/,
  // "Tables 2 and 3" are two tables, but in "Table 2, 40 patients" the second number is data.
  String.raw`\b(?:(?:${PARTS})s |(?:pp|figs|eqs|eqns|secs|nos)\.\s?)(?!\d+\.\d+ ?[,)(±|])${ITEMS}`,
  String.raw`\b(?:(?:${PARTS}) |(?:p|fig|tab|eq|eqn|sec|sect|ch|chap|vol|no|nr|ref)\.\s?)${ITEM}(?:(?:[-–]| and | or )${ITEM})?`,
  // Grants, telephones, and the points of a scale
  /\b(?:grant|award|protocol|approval|registration|ID)(?: number| no\.)?:? \d[\d/-]{3,}|(?<!\S)\+\d{1,3}(?: \(?\d{2,4}\)?){3,}|(?<![\w.,·\u2009\u202f])0\d{2,}(?:[ -]\d{3,})*/,
  /\b\d+-point (?=Likert|scale|rating)|(?<=[(,;] ?)\d+ ?= ?(?=["“‘]?\p{L}{2})/u,
  /\b\d[\d,]* (?:words|characters)(?=\))|\d+\s?字(?=[)）])/,
  String.raw`\bp\s?[<≤]\s?${LEVEL} (?:as|(?:is|was|were) (?:considered|deemed|regarded|taken))\b`,
  /\b(?:version|release|ver\.|v\.)\s?\d+(?:[.-]\d+)*/,
  String.raw`${LEVELS}[ -](?:\p{L}+ ){0,2}?(?:significance|confidence|credib|level|CIs?\b|CrI|HPD|HDI|prediction (?:interval|band)|intervals?\b)`,
  String.raw`(?:\b(?:significan\p{L}+|confidence|nominal|alpha) (?:level|threshold)s?(?: \p{L}+){0,3}?|(?:α|\balpha)(?!\s?=\s?0?\.9)|\blevel|significan\p{L}+(?: \p{L}+){0,3}? (?:at|if|when)(?: the)?(?: p)?|[*†]\s?p)\s?[=<≤(]?\s?${LEVELS}`,
  String.raw`${LEVELS}\s?的?(?:置信|可信|显著性?水平|水平[上下])|(?:显著性水平|置信水平|置信度|检验水准)[为是设定取\s]*${LEVELS}|p\s?<\s?${LEVEL}\s?(?:为|表示|认为)`,
);
const BY_FORM = anyOf(
  'gu',
  // Dates and times
  String.raw`\b\d{1,2}(?:\s?[-–]\s?\d{1,2})? ${MONTH}|\b${MONTH}\.? \d{1,2}(?:[-–]\d{1,2})?(?![\d%]|[.,]\d)`,
  String.raw`\b${YEAR}[-/]\d\d?[-/]\d\d?|\b\d\d?/\d\d?/\d{2,4}|\b\d\d?:\d\d(?::\d\d)?\b|\b\d\d?\s?[ap]\.?m\b`,
  String.raw`\b${YEAR}(?:[-–/]\d\d?(?!\d)|\(\d+\)|[a-z]?[:：]\s?\d+(?:[-–]\d+)?(?=[)）;；]))`,
  /(?<![\d.])(?:\d{4}\s?年(?:\s?\d\d?\s?月)?|\d\d?\s?月(?=\s?\d|份))(?:\s?\d\d?\s?[日号])?|\d+\s?(?:世纪|年代)/,
  // Cross-references, list numbers and numbered citations
  /(?:(?<![代发量仪列试地意企])[图表]|公式|[见如由]式|附录|模型|假设|定理|步骤|实验(?=\s?\d(?![\d名人例个次]))|§|第)\s?[(（]?\d+(?:[-–.~]\d+)*(?![\d%])/,
  /(?<=^|[\s:;：；，。])(?:[(（]\d\d?[)）](?=\s?\p{L})|\d\d?[)）、](?<![(（][^()（）]{0,200}[)）、])(?=\s?\p{L}))|^\d+(?:\.\d+)*\.\s/u,
  /\[\d{1,3}(?:\s?[-–,，]\s?\d{1,3})*\]|^\(\d\d?\)/,
  // Versions, designs and names
  String.raw`\b\d+(?:\.\d+){2,}|\b(?:${SOFTWARE}) \d+(?:[.-]\d+)*|(?<=(?:${MASK}|[a-z]\d|package) )\d+\.\d+-\d+(?![.\d])`,
  /(?<=\b(?:package [\w.]+|[a-z]{3,}\d) )\d+\.\d+(?![\d%])/,
  /\b\d\s?[×x]\s?\d\b(?:\s?[×x]\s?\d\b)*|\b\d+(?:st|nd|rd|th| way|-(?:way|dimensional|D|d|sided|tailed|bit))\b|\b\d0s\b/,
  /\b\d+(?![KMBLVW]\b|[kKMGT](?:B|Hz|Pa)|Hz|E[-+]?\d)[A-Z][A-Za-z\d]*|\b[A-Z]+[-/]?\d+(?:[-/.]\d+)+|\b\d+(?:-\d+){2,}/,
);
/** No form starts in the middle of a decimal. */
const NOT_DATA_FORM = new RegExp(String.raw`(?!(?<=\.)\d)(?:${BY_FORM.source})`, 'gu');
const COUNTED = new RegExp(
  String.raw`^\s?(?:(?:\p{Ll}+ )?(?:${UNITS_OF_STUDY})\b|(?:[mμµk]?[gmlL]|ms|Hz)\b|[名人例份次元篇项])`,
  'u',
);
const MEASURED =
  /^[ -]?(?:(?:second|minute|hour|day|week|month|year|point|time|degree)s?\b|(?:percent|per cent|fold|million|billion|thousand|min|h|s|cm|mm|of|out of)\b|°|\/\d\d|\(\d|个?[天周月年岁倍分万亿]|个?小时)/u;
const BEFORE_YEAR = /\b(?:in|since|from|until|by|the|during|before|after|year) $/i;
/** A capital in mid-sentence before a small number, as in "Apollo 11". */
const BEFORE_NAME_NUMBER = /[\p{Ll},] \p{Lu}\p{Ll}+ $/u;
const BEFORE_VALUE = /\b(?:size|ratio|mean|median|average|total|score|coefficient|estimate) (?:was|is|were) $/;
/** The space in "In this group 73 died" and "the mean time 45.7", where the number is not the group's or the time's name. */
const BEFORE_UNNAMED =
  /(?<=\b(?:group|study|wave|condition)) (?=\d{2,} \p{Ll}+ed\b)|(?<=\b(?:time|level)) (?=\d\d+\.\d)/gu;
const SPELLED_PERCENTAGE =
  /\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-[a-z]+)?|[a-z]+teen|ten|eleven|twelve|two|three|four|six|seven|eight|nine) per ?cent\b(?! (?:level|confidence))|百分之[零一二三四五六七八九十]+(?!点)/gi;
const CONTEXT = 40;

interface Found {
  number: string;
  before: string;
  after: string;
}

function isData({ number, before, after }: Found): boolean {
  if (/[=＝]\s?$|^(?:[Nn]|Observations|Obs\.|样本量|观测值) \|/.test(before) || BEFORE_VALUE.test(before)) return true;
  if (/^(?:1[5-9]|20)\d\d$/.test(number)) return COUNTED.test(after) && !BEFORE_YEAR.test(before);
  if (/^\d\d?$/.test(number) && BEFORE_NAME_NUMBER.test(before)) return /^ \p{Ll}+s\b/u.test(after);
  // Zero and one are mostly codes and limits.
  if (/^[01]$/.test(number)) return /^ of |^\/\d\d|^\s?[名人例]|^ ?\(\d/.test(after) || before.endsWith('| ');
  return true;
}

/** A single digit with no unit, as in "3 kinds of model". It counts as data only if the sentence has other data. */
function isPassingCount({ number, before, after }: Found): boolean {
  return (
    /^\d$/.test(number) &&
    !BEFORE_VALUE.test(before) &&
    !/[=＝|$£€¥]\s?$/.test(before) &&
    !COUNTED.test(after) &&
    !MEASURED.test(after)
  );
}

function findWrittenNumbers(sentence: string): DataNumber[] {
  if (!/\d/.test(sentence)) return [];
  const halfWidth = sentence.replace(/[０-９＜＞]/g, (sign) => sign.normalize('NFKC'));
  const text = halfWidth.replace(BEFORE_UNNAMED, ', ').replace(IN_WORDS, MASK).replace(NOT_DATA_FORM, MASK);
  const found = [...text.matchAll(NUMBER)]
    .map(({ 0: number, index }) => ({
      number,
      before: text.slice(Math.max(0, index - CONTEXT), index),
      after: text.slice(index + number.length, index + number.length + CONTEXT),
    }))
    .filter(isData);
  if (found.every(isPassingCount)) return [];
  return found.map(({ number, before }) => {
    const sign = /([<>≤≥])=?\s?$/.exec(before)?.[1];
    return { text: number, ...(sign && { bound: '<≤'.includes(sign) ? '<' : '>' }) };
  });
}

/** `sentence` has its code masked and its maths passed through `maskMaths`. */
export function findDataNumbers(sentence: string): DataNumber[] {
  const spelled = /per ?cent|百分之/i.test(sentence) ? (sentence.match(SPELLED_PERCENTAGE) ?? []) : [];
  return [...findWrittenNumbers(sentence), ...spelled.map((text) => ({ text }))];
}

const MATHS_SIGNS: [RegExp, string][] = [
  [/\\[,;:! ]|~|\\(?:left|right|q?quad|text(?:rm|it|bf)?|math(?:rm|it|bf)|bm|mbox|num)(?![a-z])/g, ''],
  [/\\(?:times|cdot)(?![a-z])/g, ' × '],
  [/\\(?:leq?|lt|leqslant|ll)(?![a-z])/g, '<'],
  [/\\(?:geq?|gt|geqslant|gg)(?![a-z])/g, '>'],
  [/\\(?:approx|simeq|sim)(?![a-z])/g, '≈'],
  [/\\pm(?![a-z])/g, '±'],
  [/\\alpha(?![a-z])/g, 'α'],
  [/\^\{?(?:\\circ|\*+|\\ast|\\dagger)\}?|[{}]|\\(?=%)/g, ''],
  [/\s+/g, ' '],
];
const ONLY_NUMBERS = /^(?:[-−+±×%.,;()[\]\s\d]|(?<=10)\^|(?<=\d)e(?=[-+\d]))+(?:(?<=\d ?)[a-zA-Z]{2,3})?/;
const STATISTIC = /(?:^|[\s,;(])(?:[nN](?:_\w+)?|M|SD|SE|df|U|[tF] ?\([\d., ]+\))\s?=$/;

/** Inline maths as a reader sees it, with only the values that it reports: "p = 0.03" but not "x_1" or "i = 1". */
export function maskMaths(maths: string): string {
  const text = MATHS_SIGNS.reduce((result, [command, sign]) => result.replace(command, sign), maths).trim();
  // A power or a sign alone belongs to the number beside it.
  if (/^(?:× 10)?\^[-−]?\d+$|^\D*$/.test(text)) return text;
  const sides = text.split(/(?<=[=<>≈])/);
  return sides
    .map((side, index) => {
      const [values = ''] = ONLY_NUMBERS.exec(side) ?? [];
      const rest = side.slice(values.length);
      const isWhole = rest === '' || (index > 0 && /[,;] ?$/.test(values) && /[=<>≈]$/.test(rest));
      const isReported = /\d\d|\.\d|%/.test(values) || STATISTIC.test(sides[index - 1] ?? '');
      return isWhole && isReported ? values + rest.replace(/\d/g, MASK) : side.replace(/\d/g, MASK);
    })
    .join('');
}
