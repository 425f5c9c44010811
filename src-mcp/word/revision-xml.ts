// Writes placed changes into one part's XML as tracked changes. Only the paragraphs that they touch are rewritten.
import { copySettings, escapeXml, type RunStyle } from './new-text.ts';
import { DIVISIBLE, type Deletion, type Insertion } from './placement.ts';
import { applyChanges } from './text-changes.ts';
import { findAncestor, findChild, type XmlElement } from './xml.ts';

export interface Signer {
  /** The attributes of a new tracked change. */
  sign(author: string): string;
  /** Gives new ids to the tracked changes in a second copy of some XML. */
  renumber(xml: string): string;
}

export interface SignedDeletion extends Deletion {
  author: string;
}

export interface StyledInsertion extends Insertion {
  author: string;
  /** One for each line. */
  looks: RunStyle[];
}

/** A `break` ends a paragraph, and its XML is that paragraph's settings. */
interface Fragment {
  kind: 'kept' | 'deleted' | 'inserted' | 'break';
  xml: string;
  /** Of a deletion or a break, which is signed later. */
  author?: string;
}

const OPENING_TAG = /^<(?:[^>"']|"[^"]*"|'[^']*')*?(?=\/?>)/;
const DELETED_NAMES = new Map([
  ['w:t', 'w:delText'],
  ['w:instrText', 'w:delInstrText'],
]);

function writeText(name: string, text: string): string {
  return text && `<${name} xml:space="preserve">${escapeXml(text)}</${name}>`;
}

function writeRun(text: string, look: string): string {
  const children = text
    .split(/([\t\n])/)
    .map((one) => (one === '\t' ? '<w:tab/>' : one === '\n' ? '<w:br/>' : writeText('w:t', one)));
  return `<w:r>${look && `<w:rPr>${look}</w:rPr>`}${children.join('')}</w:r>`;
}

/** Joins neighbours that are both kept, or both deleted by one author. */
function joinFragments(fragments: Fragment[]): Fragment[] {
  const joined: Fragment[] = [];
  for (const { kind, xml, author } of fragments) {
    const last = joined.at(-1);
    if (last?.kind === kind && last.author === author && (kind === 'kept' || kind === 'deleted')) last.xml += xml;
    else if (xml || kind === 'break') joined.push({ kind, xml, author });
  }
  return joined;
}

class PartWriter {
  readonly #xml: string;
  readonly #signer: Signer;
  readonly #deletions: Map<XmlElement, SignedDeletion[]>;
  readonly #insertions: Map<XmlElement, StyledInsertion[]>;
  /** The elements that are changed or hold a change. */
  readonly #touched = new Set<XmlElement>();

  constructor(xml: string, deletions: SignedDeletion[], insertions: StyledInsertion[], signer: Signer) {
    this.#xml = xml;
    this.#signer = signer;
    this.#deletions = Map.groupBy(deletions, ({ element }) => element);
    this.#insertions = Map.groupBy(insertions, ({ element }) => element);
    for (const { element } of [...deletions, ...insertions]) {
      for (let one: XmlElement | undefined = element; one; one = one.parent) this.#touched.add(one);
    }
  }

  write(): string {
    const changed = [...this.#deletions.keys(), ...this.#insertions.keys()];
    const paragraphs = [...new Set(changed.map((element) => findAncestor(element, 'w:p')!))];
    return applyChanges(
      this.#xml,
      paragraphs
        .sort((one, other) => one.start - other.start)
        .map((paragraph) => ({ start: paragraph.start, end: paragraph.end, text: this.#writeParagraph(paragraph) })),
    );
  }

  #copy(element: XmlElement | undefined): string {
    return element ? this.#xml.slice(element.start, element.end) : '';
  }

  #copyOpeningTag(element: XmlElement): string {
    return `${OPENING_TAG.exec(this.#copy(element))![0]}>`;
  }

  #insert(element: XmlElement, where: Insertion['where']): Fragment[] {
    const here = this.#insertions.get(element)?.filter((one) => one.where === where) ?? [];
    return here.flatMap(({ lines, looks, author }) =>
      lines.flatMap(({ text }, at): Fragment[] => [
        {
          kind: 'inserted',
          xml: text && `<w:ins ${this.#signer.sign(author)}>${writeRun(text, looks[at]!.run)}</w:ins>`,
        },
        ...(at < lines.length - 1 ? [{ kind: 'break' as const, xml: looks[at]!.paragraph, author }] : []),
      ]),
    );
  }

  #cutText(element: XmlElement): Fragment[] {
    const { text } = element;
    const deletions = this.#deletions.get(element) ?? [];
    const ranges = deletions.map(({ range }) => range ?? [0, text.length]);
    const offsets = this.#insertions.get(element)?.flatMap(({ where }) => (typeof where === 'number' ? where : []));
    const cuts = [...new Set([0, text.length, ...ranges.flat(), ...(offsets ?? [])])].sort((one, other) => one - other);
    return cuts.flatMap((cut, at): Fragment[] => {
      const deletion = deletions[ranges.findIndex(([from, to]) => from! <= cut && cut < to!)];
      const xml = writeText(deletion ? DELETED_NAMES.get(element.name)! : element.name, text.slice(cut, cuts[at + 1]));
      return [...this.#insert(element, cut), { kind: deletion ? 'deleted' : 'kept', xml, author: deletion?.author }];
    });
  }

  #writeChildren(element: XmlElement, settings?: XmlElement): Fragment[] {
    return element.children
      .filter((child) => child !== settings)
      .flatMap((child) => [
        ...this.#insert(child, 'before'),
        ...this.#writeInline(child),
        ...this.#insert(child, 'after'),
      ]);
  }

  /** A run, or someone else's insertion, is closed before each of our insertions and opened again after it. */
  #divide(element: XmlElement): Fragment[] {
    const settings = findChild(element, 'w:rPr');
    const opening = this.#copyOpeningTag(element) + this.#copy(settings);
    let copies = 0;
    return joinFragments(this.#writeChildren(element, settings)).map(({ kind, xml, author }) => {
      if (kind === 'inserted' || kind === 'break') return { kind, xml, author };
      const whole = `${copies++ > 0 ? this.#signer.renumber(opening) : opening}${xml}</${element.name}>`;
      return {
        kind: 'kept',
        xml: kind === 'deleted' ? `<w:del ${this.#signer.sign(author!)}>${whole}</w:del>` : whole,
      };
    });
  }

  #writeInline(element: XmlElement): Fragment[] {
    if (this.#touched.has(element) && DELETED_NAMES.has(element.name)) return this.#cutText(element);
    const deletion = this.#deletions.get(element)?.[0];
    if (deletion) return [{ kind: 'deleted', xml: this.#copy(element), author: deletion.author }];
    if (!element.children.some((child) => this.#touched.has(child)))
      return [{ kind: 'kept', xml: this.#copy(element) }];
    if (DIVISIBLE.test(element.name)) return this.#divide(element);
    const inside = this.#writeChildren(element).map(({ xml }) => xml);
    return [{ kind: 'kept', xml: `${this.#copyOpeningTag(element)}${inside.join('')}</${element.name}>` }];
  }

  /** The paragraph's own mark stays last, so it may now end a new paragraph that looks different. */
  #writeOwnSettings(paragraph: XmlElement): string {
    const settings = findChild(paragraph, 'w:pPr');
    const old = copySettings(this.#xml, settings);
    const ending = this.#insertions.get(paragraph)?.findLast(({ where }) => where === 'end');
    const wanted = ending?.looks.at(-1)!.paragraph ?? old;
    const deletion = this.#deletions.get(paragraph)?.[0];
    if (wanted === old && !deletion) return this.#copy(settings);

    const mark = findChild(settings, 'w:rPr')?.children.map((child) => this.#copy(child)) ?? [];
    if (deletion)
      mark.splice(findChild(settings, 'w:rPr', 'w:ins') ? 1 : 0, 0, `<w:del ${this.#signer.sign(deletion.author)}/>`);
    const change =
      this.#copy(findChild(settings, 'w:pPrChange')) ||
      (wanted === old ? '' : `<w:pPrChange ${this.#signer.sign(ending!.author)}><w:pPr>${old}</w:pPr></w:pPrChange>`);
    return `<w:pPr>${wanted}<w:rPr>${mark.join('')}</w:rPr>${this.#copy(findChild(settings, 'w:sectPr'))}${change}</w:pPr>`;
  }

  #writeParagraph(paragraph: XmlElement): string {
    const fragments = [
      ...this.#insert(paragraph, 'start'),
      ...this.#writeChildren(paragraph, findChild(paragraph, 'w:pPr')),
      ...this.#insert(paragraph, 'end'),
    ];
    let written = '';
    let content = '';
    for (const { kind, xml, author } of fragments) {
      if (kind === 'break') {
        const mark = `<w:rPr><w:ins ${this.#signer.sign(author!)}/></w:rPr>`;
        written += `<w:p><w:pPr>${this.#signer.renumber(xml)}${mark}</w:pPr>${content}</w:p>`;
        content = '';
      } else content += xml;
    }
    return `${written}${this.#copyOpeningTag(paragraph)}${this.#writeOwnSettings(paragraph)}${content}</w:p>`;
  }
}

export function writeRevisions(
  xml: string,
  deletions: SignedDeletion[],
  insertions: StyledInsertion[],
  signer: Signer,
): string {
  return new PartWriter(xml, deletions, insertions, signer).write();
}

/** Its ids are used nowhere in `parts`. */
export function createSigner(parts: Record<string, string>, date: string): Signer {
  const used = new Set(Object.values(parts).flatMap((xml) => xml.match(/(?<=w:id=["'])\d+/g) ?? []));
  let id = 0;
  function takeId(): string {
    while (used.has(String(++id)));
    return `w:id="${id}"`;
  }
  return {
    sign: (author) => `${takeId()} w:author="${escapeXml(author)}" w:date="${date}"`,
    renumber: (xml) => xml.replace(/w:id=["']\d+["']/g, takeId),
  };
}
