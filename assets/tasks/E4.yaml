id: E4
title: { en: Certainty of evidence (GRADE), zh: 证据质量分级（GRADE） }
purpose:
  en: Rate how far each finding can be trusted, in a summary of findings table.
  zh: 评定每项发现的可信程度，并制作结果总结表。
needs: { any: [E3, E5] }
creates: [grade_sof.md]
gates: [Q2, Q3]
instructions: |
  Rate the body of evidence for each outcome, not each study. Take up to seven outcomes that matter for decisions, harms
  included, even where no study reports them.

  The levels are high, moderate, low and very low. Randomised trials start at high certainty, and observational studies
  at low (or at high when ROBINS-I carries the downgrading). Consider risk of bias in the studies that bear the weight,
  inconsistency, indirectness, imprecision against a stated threshold of importance, and publication bias. Go down one
  level for a serious concern and two for a very serious one, never twice for one problem. Rate up only observational
  evidence with no serious concern, and only for a large effect, a dose-response gradient, or confounding that would
  work against the finding.

  Give absolute effects from a sourced baseline risk, showing the arithmetic. Match the verb to the rating: "reduces",
  "probably reduces", "may reduce", "the evidence is very uncertain". For qualitative findings use GRADE-CERQual:
  methodological limitations, coherence, adequacy and relevance. The ratings are proposals for the review team to
  confirm, and are not recommendations.
shape: |
  A summary of findings table with outcome, studies and participants, relative and absolute effect, certainty and a
  plain sentence; and a footnote explaining each move up or down.
review:
  - Each rating equals its starting level plus the moves that are explained.
  - Estimates match the synthesis, and absolute effects follow from the baseline given.
