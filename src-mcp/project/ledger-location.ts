/** What the `source_location` cell of one of Qiongli's ledger rows says. */
export interface Location {
  path: string;
  page?: number;
  quote: string;
}

export function formatLocation({ path, page, quote }: Location): string {
  return `${path}${page === undefined ? '' : `, p. ${page}`}: "${quote.replace(/\s+/g, ' ').trim()}"`;
}

/** Also reads the cell with the apostrophe that keeps a spreadsheet from running it. */
export function parseLocation(cell: string): Location | undefined {
  const [, path, page, quote] = /^(?:'(?=[=+@-]))?(.+?)(?:, p\. (\d+))?: "(.*)"$/s.exec(cell.trim()) ?? [];
  return path && quote ? { path, ...(page && { page: Number(page) }), quote } : undefined;
}
