// Every service's adapter, and which of them know a DOI.
import { arxiv, ARXIV_DOI } from './arxiv.ts';
import type { ServiceId } from './client.ts';
import { crossref } from './crossref.ts';
import { openalex } from './openalex.ts';
import { pubmed } from './pubmed.ts';

export const adapters = { openalex, crossref, pubmed, arxiv };

/** In the order in which their records are preferred. */
export function listServicesForDoi(doi: string): ServiceId[] {
  return [doi.startsWith(ARXIV_DOI) ? 'arxiv' : 'crossref', 'openalex'];
}
