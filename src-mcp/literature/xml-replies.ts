import type { XmlElement } from '../word/xml.ts';
import { toPlainText } from './adapter.ts';
import type { Client, ServiceRequest } from './client.ts';

/** Gets a reply whose root element is `root`. */
export async function getXml<Value>(
  client: Client,
  request: Omit<ServiceRequest<Value>, 'read'>,
  root: string,
  read: (element: XmlElement) => Value,
): Promise<Value> {
  const value = await client.get({
    ...request,
    read(body, visitElements) {
      const values: Value[] = [];
      // An element's text leaves out its children's, so the tags of italics and formulae go first.
      visitElements(body.replace(/<\/?(?:[biu]|su[bp]|mml:\w+)\b[^<>]*>/g, ''), [root], (one) =>
        values.push(read(one)),
      );
      if (values.length === 0) throw new Error(`The reply has no ${root}.`);
      return values[0];
    },
  });
  return value!;
}

/** Every element at the end of a path of names. */
export function selectAll(element: XmlElement, path: string): XmlElement[] {
  return path
    .split('/')
    .reduce((found, name) => found.flatMap(({ children }) => children.filter((one) => one.name === name)), [element]);
}

export function selectText(element: XmlElement, path: string): string | undefined {
  return toPlainText(selectAll(element, path)[0]?.text);
}
