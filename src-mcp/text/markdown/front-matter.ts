// The YAML at the top of a Markdown file: its title and abstract, and where its references are.
import { isMap, isNode, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import { readSentences } from '../blocks.ts';
import type { ParsedPiece } from '../pieces.ts';
import { readMarkdown } from './reader.ts';

function listScalars(node: unknown): Scalar[] {
  return (isSeq(node) ? node.items : [node]).filter((item) => isScalar(item));
}

/** The value alone, at its own offsets. Indentation moves to the line before, where it does not make code. */
function isolateValue(text: string, { range, type }: Scalar): string {
  const [start, end] = range!;
  const value = text.slice(start, end);
  const bare =
    type === 'PLAIN'
      ? value
      : value.replace(type?.startsWith('BLOCK') ? /^.*/ : /^["']|["']$/g, (sign) => ' '.repeat(sign.length));
  return (' '.repeat(start) + bare).replace(/^ +|\n +/g, (indent) => `${' '.repeat(indent.length - 1)}\n`);
}

export function readFrontMatter(text: string): ParsedPiece {
  const yaml = parseDocument(text.replace(/\n(?:---|\.\.\.)\s*$/, ''), { uniqueKeys: false, logLevel: 'silent' });
  const piece: ParsedPiece = {
    sentences: [],
    citations: [],
    problems: yaml.errors.slice(0, 1).map(({ pos }) => ({ cause: 'front-matter', start: pos[0] })),
  };
  if (!isMap(yaml.contents)) return piece;
  for (const field of ['title', 'abstract', 'nocite']) {
    for (const scalar of listScalars(yaml.get(field, true))) {
      const { blocks, citations } = readMarkdown(isolateValue(text, scalar), 'plain');
      piece.citations.push(...citations);
      for (const block of field === 'nocite' ? [] : blocks) {
        const kind = field === 'title' ? 'heading' : block.kind;
        piece.sentences.push(...readSentences({ ...block, kind, group: piece.sentences.length }));
      }
    }
  }
  const references = yaml.get('references', true);
  return {
    ...piece,
    bibliographies: listScalars(yaml.get('bibliography', true))
      .filter(({ value }) => typeof value === 'string')
      .map(({ value, range }) => ({ name: value as string, start: range![0] })),
    items: (isSeq(references) ? references.items : [])
      .filter((item) => isNode(item))
      .map((item) => ({ item: item.toJS(yaml), start: item.range![0] })),
  };
}
