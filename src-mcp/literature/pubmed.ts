import { readDoi, type Paper } from '../references/paper.ts';
import { findYear } from '../references/reference.ts';
import type { XmlElement } from '../word/xml.ts';
import { PAGE_SIZE, toAbstract, toWebAddress, type Adapter } from './adapter.ts';
import { getXml, selectAll, selectText } from './xml-replies.ts';

const COMMON = { db: 'pubmed', retmode: 'xml', tool: 'qiongli' };

function toPaper(record: XmlElement): Paper {
  const all = (path: string): XmlElement[] => selectAll(record, `MedlineCitation/Article/${path}`);
  const text = (path: string): string | undefined => selectText(record, `MedlineCitation/Article/${path}`);
  const ids = [...selectAll(record, 'PubmedData/ArticleIdList/ArticleId'), ...all('ELocationID')];
  const findId = (type: string): string | undefined =>
    ids.find(({ attributes }) => (attributes.IdType ?? attributes.EIdType) === type)?.text;
  const types = all('PublicationTypeList/PublicationType').map((type) => type.text);
  const date = text('Journal/JournalIssue/PubDate/Year') ?? text('Journal/JournalIssue/PubDate/MedlineDate');
  const sections = all('Abstract/AbstractText').map((one) =>
    [one.attributes.Label, one.text].filter(Boolean).join(': '),
  );
  return {
    title: text('ArticleTitle')?.replace(/\.$/, '') ?? '',
    authors: all('AuthorList/Author').flatMap((author) => {
      const family = selectText(author, 'LastName') ?? selectText(author, 'CollectiveName');
      return family ? { family, given: selectText(author, 'ForeName') } : [];
    }),
    kind: types.includes('Preprint') ? 'preprint' : 'article',
    year: Number(findYear(date ?? '')) || undefined,
    venue: text('Journal/Title'),
    volume: text('Journal/JournalIssue/Volume'),
    issue: text('Journal/JournalIssue/Issue'),
    pages: text('Pagination/MedlinePgn'),
    doi: readDoi(findId('doi')),
    url: toWebAddress(`https://pubmed.ncbi.nlm.nih.gov/${selectText(record, 'MedlineCitation/PMID')}/`),
    abstract: toAbstract(sections.join(' ')),
    isRetracted: types.includes('Retracted Publication'),
    openAccessUrl: findId('pmc') && toWebAddress(`https://pmc.ncbi.nlm.nih.gov/articles/${findId('pmc')}/`),
  };
}

function readIds(result: XmlElement): { total: number; ids: string[] } {
  const count = selectText(result, 'Count');
  if (!count) throw new Error('PubMed reports an error in place of a count.');
  return { total: Number(count), ids: selectAll(result, 'IdList/Id').map(({ text }) => text) };
}

export const pubmed: Adapter = {
  async search(client, term, page) {
    const query = { ...COMMON, term, sort: 'relevance', retmax: PAGE_SIZE, retstart: (page - 1) * PAGE_SIZE };
    const search = { service: 'pubmed', path: '/esearch.fcgi', query } as const;
    const { total, ids } = await getXml(client, search, 'eSearchResult', readIds);
    if (ids.length === 0) return { total, papers: [] };
    const records = { ...search, path: '/efetch.fcgi', query: { ...COMMON, id: ids.join() } };
    const read = (set: XmlElement): Paper[] => selectAll(set, 'PubmedArticle').map(toPaper);
    return { total, papers: await getXml(client, records, 'PubmedArticleSet', read) };
  },
  resolve: async (client, doi) =>
    (await pubmed.search(client, `"${doi}"[doi]`, 1)).papers.find((one) => one.doi === doi),
};
