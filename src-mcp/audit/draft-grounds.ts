// What a draft's sentences may rest on without a claim: the researcher's own word, the manuscript, and what the run read.
import { removeModelText, type ModelText } from '../evidence/authorship.ts';
import type { Library } from '../library/indexing.ts';
import { loadWorkText } from '../library/works.ts';
import type { ProjectFile } from '../projects/files.ts';
import { collectQuantities, readQuantities } from '../text/quantities.ts';
import type { DraftChanges } from './draft-changes.ts';
import type { Grounds } from './marks.ts';
import type { PlacedSentence } from './sentences.ts';
import { prepareShown, wasQuoted } from './shown.ts';

/** What a run knows, as texts. */
export interface RunKnowledge {
  brief: string;
  /** The passages of the researcher's files that it read. */
  sources: string[];
  /** What it read that a model wrote. A letter or a review may quote this, and the manuscript may not. */
  drafts: string[];
  modelText: ModelText;
  listDesignFiles(): ProjectFile[];
}

export interface DraftGrounds {
  of(sentence: PlacedSentence): Grounds;
  /** A letter that repeats the referee's words or the manuscript's makes no claim of its own. */
  findOriginal(sentence: PlacedSentence): 'stated' | 'repeated' | undefined;
}

function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}

async function readDesignFiles(library: Library, known: RunKnowledge, except: Set<string>): Promise<string[]> {
  const texts: string[] = [];
  for (const file of known.listDesignFiles().filter(({ path }) => !except.has(path))) {
    // A file that cannot be read states nothing, and the sentence gets its mark.
    const { pages = [] } = await loadWorkText(library, file).catch(() => ({ pages: undefined }));
    texts.push(removeModelText(pages.join('\n'), known.modelText));
  }
  return texts;
}

function joinTexts(sentences: PlacedSentence[]): string {
  return sentences.map(({ text }) => text.replace(/ ?\[[^[\]]*\]/g, '')).join(' ');
}

export async function gatherGrounds(
  library: Library,
  changes: DraftChanges,
  known: RunKnowledge,
): Promise<DraftGrounds> {
  const { added, removed, manuscriptFiles, manuscriptBefore, manuscriptAfter } = changes;
  const hasNumbers = added.some(({ numbers }) => numbers.length > 0);
  const design = hasNumbers ? await readDesignFiles(library, known, manuscriptFiles) : [];
  const stated = once(() => readQuantities([known.brief, ...design].join('\n')));
  // A number that loses its citation in this draft is not thereby the researcher's own.
  const uncited = new Set(removed.filter(({ works }) => works.length > 0));
  const repeated = once(() => collectQuantities(manuscriptBefore.filter((sentence) => !uncited.has(sentence))));
  const brief = once(() => prepareShown([known.brief]));
  const ownWords = once(() => prepareShown([known.brief, joinTexts(manuscriptBefore), ...known.sources]));
  const manuscript = once(() => prepareShown([joinTexts(manuscriptBefore), joinTexts(manuscriptAfter)]));
  const drafts = once(() => prepareShown(known.drafts));
  const manuscriptIds = once(() => new Set(manuscriptAfter.map(({ id }) => id)));
  const isOutside = ({ path }: PlacedSentence): boolean => !manuscriptFiles.has(path);
  return {
    of: (sentence) => ({
      findNumber: (_number, test) => (test(stated()) ? 'stated' : test(repeated()) ? 'repeated' : undefined),
      isQuotable: (quotation) =>
        [ownWords, ...(isOutside(sentence) ? [manuscript, drafts] : [])].some((shown) => wasQuoted(shown(), quotation)),
    }),
    findOriginal(sentence) {
      if (!isOutside(sentence) || sentence.works.length === 0) return undefined;
      const words = sentence.quotations.length > 0 ? sentence.quotations : [joinTexts([sentence])];
      if (words.every((one) => wasQuoted(brief(), one))) return 'stated';
      return manuscriptIds().has(sentence.id) || words.every((one) => wasQuoted(manuscript(), one))
        ? 'repeated'
        : undefined;
    },
  };
}
