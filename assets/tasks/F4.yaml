id: F4
title: { en: Claims and evidence map, zh: 论点与证据对照 }
purpose:
  en: Check each claim in the manuscript against what is supposed to support it.
  zh: 逐条核对稿件中的论点是否有相应证据支持。
needs: { any: [F3, F2] }
creates: [manuscript/claims_evidence_map.md]
gates: [Q2]
auditsManuscript: true
instructions: |
  Follow each sentence to its ground: an analysis output, an excerpt of data, or the cited paper itself. The manuscript
  cannot be evidence for itself. The passages offered with a sentence only share words with it, so search and read when
  none of them bears it out.

  Compare population, measure, direction, size and certainty, as a source often supports a narrower sentence than the
  one that cites it. Where it does, or says the opposite, offer wording that the evidence would bear. Notice a review
  cited for a primary finding.
shape: |
  The totals; the contradicted and marked sentences, each with its source and remedy; then the rest.
review:
  - Each quoted passage really bears out its sentence, or really contradicts it.
  - A reason for leaving a sentence untraced is true, and no way to skip the work.
  - Sources that could not be read are not counted as either support or error.
