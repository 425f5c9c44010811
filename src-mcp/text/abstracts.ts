// The name of a paper's snapshot, which says wherever it is shown that the file is not the paper's text.

export function nameAbstract(key: string): string {
  return `${encodeURIComponent(key).replace(/[*.]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)} (abstract only).md`;
}

export function findAbstractKey(path: string): string | undefined {
  const encoded = /^@[^/]+\/\d{4}-\d\d-\d\d-\w+\/([^/]+) \(abstract only\)\.md$/.exec(path)?.[1];
  return encoded && new URLSearchParams(`key=${encoded}`).get('key')!;
}
