id: F4
title: { en: Claims and evidence map, zh: 论点与证据对照 }
purpose:
  en: Check each claim in the manuscript against what is supposed to support it.
  zh: 逐条核对稿件中的论点是否有相应证据支持。
needs: { any: [F3, F2] }
creates: [manuscript/claims_evidence_map.md]
gates: [Q2]
instructions: |
  List the statements on which the paper stands, beginning with the title, abstract and conclusion. Split compound
  sentences, and class each claim as descriptive, associational, causal, interpretive or a claim of novelty.

  Follow each to its ground: an analysis output, an excerpt of data, or the cited paper itself. The manuscript cannot be
  evidence for itself. Compare population, measure, direction, size and certainty, as a source often supports a narrower
  sentence than the one that cites it. Notice a review cited for a primary finding.

  Grade each claim supported, partly supported, contradicted, unsupported, or not checkable because the source is not at
  hand. For any but the first, offer wording that the evidence would bear, or name the evidence needed. Submit the
  supported ones as your claims, from which Qiongli keeps the evidence ledger.
shape: |
  The most serious problems first; then a table of number, claim as written, place, type, source and page, grade and
  remedy; then how much of the manuscript was covered.
review:
  - Every claim in the abstract and conclusion is in the table.
  - A grade of supported rests on a passage outside the claim's own sentence that really bears it.
  - Sources that could not be read are not counted as either support or error.
