// Gives a Word file the same shape as any other manuscript.
import { QiongliError } from '../../src-core/errors.ts';
import type { Proposed } from '../projects/includes.ts';
import type { Citation } from '../text/manuscript.ts';
import type { Library } from './indexing.ts';
import { loadProjectReferences } from './manuscript-references.ts';
import type { Manuscript } from './manuscripts.ts';
import { loadWordManuscript } from './word-files.ts';
import { createWorkFinder } from './word-references.ts';

/** A citation field takes the key of the project's entry for its work, if there is one. */
export async function parseWordManuscript(library: Library, main: string, proposed: Proposed): Promise<Manuscript> {
  try {
    const { text, document, cited } = await loadWordManuscript(
      library.store,
      library.project,
      main,
      proposed.get(main),
    );
    const entries = cited.length + document.mentions.length > 0 ? await loadProjectReferences(library, proposed) : [];
    const works = createWorkFinder(entries);
    const keys = new Map(cited.map((work) => [work.key, works.find(work)?.key]));
    const tie = (citations: Citation[]): Citation[] =>
      citations.map((one) => ({ ...one, key: keys.get(one.key) ?? one.key }));
    const sentences = document.sentences.map((sentence) => ({ ...sentence, citations: tie(sentence.citations) }));
    return {
      main,
      documents: [{ ...document, path: main, text, sentences, citations: tie(document.citations) }],
      references: [...entries, ...cited.filter(({ key }) => !keys.get(key)).map((work) => ({ ...work, path: main }))],
      problems: [],
    };
  } catch (error) {
    if (!(error instanceof QiongliError) || error.code === 'store-corrupt') throw error;
    return { main, documents: [], references: [], problems: [{ path: main, line: 1, error }] };
  }
}
