// Text that a program keeps up, and that typing into would break: fields, and content controls that act as fields.
import type { WordPiece } from './pieces.ts';
import { findAncestor, findChild, readValue, type XmlElement } from './xml.ts';

export interface Field {
  /** With those of the fields inside it. For a content control, its tag. */
  instruction: string;
  /** What EndNote stores beside a long instruction, in base 64. */
  data?: string;
  /** The children of runs from its beginning to its end, or else the one element that is the field. */
  elements: XmlElement[];
}

export interface FieldTracker {
  /** Takes each block in order, since a field may run over many. */
  track(block: XmlElement): void;
  /** The outermost field that a piece is part of. */
  find(piece: WordPiece): Field | undefined;
}

function isKeptByProgram(control: XmlElement): boolean {
  const settings = findChild(control, 'w:sdtPr');
  return (
    /citation|bibliography|citavi/i.test(readValue(settings, 'w:tag') ?? '') ||
    /contentLocked/i.test(readValue(settings, 'w:lock') ?? '') ||
    ['w:dataBinding', 'w:citation'].some((name) => findChild(settings, name))
  );
}

function readWholeField(element: XmlElement): Field | undefined {
  if (element.name === 'w:fldSimple') return { instruction: element.attributes['w:instr'] ?? '', elements: [element] };
  if (element.name !== 'w:sdt' || !isKeptByProgram(element)) return undefined;
  return { instruction: readValue(element, 'w:sdtPr', 'w:tag') ?? '', elements: [element] };
}

/** `onField` is given each outermost field once its instruction is whole. */
export function createFieldTracker(onField?: (field: Field) => void): FieldTracker {
  const fields = new WeakMap<XmlElement, Field>();
  let open: Field | undefined;
  let depth = 0;
  let part: XmlElement | undefined;

  function visitRunChild(child: XmlElement): void {
    const type = child.name === 'w:fldChar' ? child.attributes['w:fldCharType'] : undefined;
    if (type === 'begin' && depth++ === 0) open = { instruction: '', elements: [] };
    if (!open) return;
    open.elements.push(child);
    open.data ??= findChild(child, 'w:fldData')?.text;
    if (child.name === 'w:instrText') open.instruction += child.text;
    fields.set(child, open);
    if (type !== 'end' || --depth > 0) return;
    onField?.(open);
    open = undefined;
  }

  function visit(element: XmlElement, outer?: Field): void {
    if (/^(w:del|w:moveFrom|mc:Fallback|w:\w+Pr)$/.test(element.name)) return;
    const whole = outer ?? (open ? undefined : readWholeField(element));
    if (whole && !outer) onField?.(whole);
    if (!whole && element.parent?.name === 'w:r') visitRunChild(element);
    for (const child of element.children) visit(child, whole);
    // A paragraph's mark is at its end, so this comes after its children.
    if (whole ?? open) fields.set(element, (whole ?? open)!);
  }

  return {
    track(block) {
      // A field that is never ended must not take in the notes too.
      const root = findAncestor(block, 'w:body') ?? block;
      if (root !== part) {
        open = undefined;
        depth = 0;
      }
      part = root;
      visit(block);
    },
    find: ({ child, source }) => fields.get(child ?? source),
  };
}

/** A field that lies within one paragraph can be a tracked deletion. */
export function isDeletable({ elements }: Field): boolean {
  const last = elements.at(-1)!;
  return last.name === 'w:fldChar' && findAncestor(elements[0], 'w:p') === findAncestor(last, 'w:p');
}
