import { parse } from '@retorquere/bibtex-parser';
import { doisIn, yearIn, type Reference, type ReferenceList } from '../references.ts';
import { lineFinder } from '../text.ts';

export function parseBibtex(saved: string): ReferenceList {
  // BibTeX accepts "US$5" in an abstract, which this library takes for mathematics left open.
  const text = saved.replace(/(?<!\\)\$/g, ' ');
  const { entries, errors } = parse(text, {
    sentenceCase: false,
    caseProtection: false,
    unsupported: 'ignore',
    applyCrossRef: false,
    // Converting LaTeX is most of the work, and only these two fields need it.
    verbatimFields: [/^(?!(title|author)$)/],
  });
  const lineAt = lineFinder(text);
  let from = 0;
  const references = entries
    .filter((entry) => entry.input)
    .map(({ key, fields, input }): Reference => {
      const start = text.indexOf(input, from);
      from = start + input.length;
      return {
        key: key || undefined,
        title: (fields.title ?? '').replace(/<\/?[a-z][^<>]*>/g, '').normalize(),
        author: fields.author?.[0]?.lastName ?? fields.author?.[0]?.name,
        year: yearIn(fields.year ?? fields.date ?? ''),
        doi: doisIn(fields.doi ?? '')[0],
        files: fields.file,
        start,
        line: lineAt(start),
      };
    });
  // An @ in the free text between entries, as in an e-mail address, is no entry.
  const brokenLines = errors.flatMap(({ input = '' }) => {
    const opening = /^@\w+\s*[{(]\s*([^\s,={}]*)/.exec(input);
    if (!opening) return [];
    const start = text.indexOf(input);
    const line = lineAt(start);
    if (opening[1] && !/^@(string|preamble|comment)/i.test(input))
      references.push({ key: opening[1], title: '', start, line });
    return [line];
  });
  return { references: references.sort((one, other) => one.start - other.start), brokenLines };
}
