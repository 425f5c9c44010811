id: J3
title: { en: Originality and attribution, zh: 原创性与引用核查 }
purpose:
  en: Compare your wording with your sources, and find missing or misplaced credit.
  zh: 把稿件措辞与所用文献对比，找出遗漏或不当的引用。
needs: { all: [J2] }
creates: [proofread/similarity_report.md]
revises: [proofread/citation-risk-report.md]
gates: [Q2]
instructions: |
  Search the project's sources for distinctive phrases from the manuscript, above all from its background, definitions
  and methods. Look for copied words without quotation marks, a source's sentence with synonyms swapped in, close
  translation, a borrowed line of argument, and reuse of the authors' earlier papers. Stock technical phrases are not
  borrowing, and a match with the project's own notes or drafts is not either.

  The remedy is credit: quote and cite, or restate from understanding and cite. Rewording to hide a source remedies
  nothing.

  Separately, check quotations and page numbers against the originals, and list factual statements with no citation,
  citations taken at second hand, and adapted figures that may need permission. You can compare only with what is in the
  project, so give no similarity percentage and no clearance; this does not stand in for iThenticate, Turnitin or CNKI.
shape: |
  One file, the similarity report. It states what was compared, and sets each passage beside its source with a remedy.
  Its second part lists each citation risk with its place, seriousness and fix. Write another file only if the brief
  asks for it, or to keep one that exists up to date.
review:
  - Each overlap shows both texts, and is described without accusation.
  - The limits of the comparison are stated at the top.
