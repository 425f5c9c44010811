// The XML of one part of a Word file, as elements that know where they stand in it.
import { SaxesParser } from 'saxes';

export interface XmlElement {
  /** With the prefix that Word itself uses, whichever the file declares. */
  name: string;
  attributes: Record<string, string | undefined>;
  parent?: XmlElement;
  children: XmlElement[];
  text: string;
  /** Offsets in the XML, from the opening tag's `<` to just past the closing tag. */
  start: number;
  end: number;
}

const USUAL_PREFIXES: [namespace: RegExp, prefix: string][] = [
  [/\/wordprocessingml\/(2006\/)?main$/, 'w:'],
  [/\/officeDocument\/(2006\/)?math$/, 'm:'],
  [/\/markup-compatibility\/2006$/, 'mc:'],
];

/** The prefixes that the root element declares in place of the usual ones. */
function findUnusualPrefixes(attributes: Record<string, string>): Map<string, string> {
  const unusual = new Map<string, string>();
  for (const [name, value] of Object.entries(attributes)) {
    const usual = name.startsWith('xmlns') && USUAL_PREFIXES.find(([namespace]) => namespace.test(value))?.[1];
    const declared = name === 'xmlns' ? '' : `${name.slice('xmlns:'.length)}:`;
    if (usual && usual !== declared) unusual.set(declared, usual);
  }
  return unusual;
}

/** Hands over each outermost element with one of `names`, and then lets it go, so that a long part needs little memory. */
export function visitElements(xml: string, names: string[], visit: (element: XmlElement) => void): void {
  const parser = new SaxesParser();
  let prefixes = new Map<string, string>();
  let open: XmlElement | undefined;
  let wanted: XmlElement | undefined;
  const rename = (name: string): string => name.replace(/^(?:[^:]*:)?/, (prefix) => prefixes.get(prefix) ?? prefix);
  parser.on('opentag', ({ name, attributes }) => {
    if (!open) prefixes = findUnusualPrefixes(attributes);
    if (prefixes.size > 0) {
      name = rename(name);
      attributes = Object.fromEntries(Object.entries(attributes).map(([key, value]) => [rename(key), value]));
    }
    const start = xml.lastIndexOf('<', parser.position - 1);
    const element: XmlElement = { name, attributes, parent: open, children: [], text: '', start, end: start };
    if (wanted) open!.children.push(element);
    else if (names.includes(name)) wanted = element;
    open = element;
  });
  const addText = (text: string): unknown => wanted && (open!.text += text);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const element = open!;
    element.end = parser.position;
    open = element.parent;
    if (element !== wanted) return;
    wanted = undefined;
    visit(element);
  });
  parser.write(xml).close();
}

/** Follows a path of names down from `element`, by the first child of each name. */
export function findChild(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((found, name) => found?.children.find((child) => child.name === name), element);
}

export function listDescendants(element: XmlElement): XmlElement[] {
  return element.children.flatMap((child) => [child, ...listDescendants(child)]);
}

export function readValue(element: XmlElement | undefined, ...path: string[]): string | undefined {
  const { attributes } = findChild(element, ...path) ?? {};
  return attributes?.['w:val'] ?? attributes?.['m:val'];
}

/** A setting that is on by being there, unless its value turns it off. Undefined if it is not there. */
export function readSwitch(element: XmlElement | undefined, ...path: string[]): boolean | undefined {
  const setting = findChild(element, ...path);
  return setting && !/^(0|false|off)$/.test(readValue(setting) ?? '');
}

/** The nearest element of that name which is, or holds, `element`. */
export function findAncestor(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return !element || element.name === name ? element : findAncestor(element.parent, name);
}
