id: A1_5
title: { en: Hypotheses, zh: 研究假设 }
purpose:
  en: Derive predictions from your question that the data could prove wrong.
  zh: 从研究问题推导出可能被数据推翻的预测。
needs: { all: [A1] }
creates: [framing/hypothesis.md]
gates: [Q1]
instructions: |
  Start from a mechanism: why would one thing change another, for whom, and when? Derive each hypothesis from it, naming
  the constructs, direction, comparison and population. "Earlier studies found it" is a reason to expect a result, not
  an explanation.

  Give each hypothesis one prediction. For moderation, say where the effect should be stronger; for mediation, say what
  ordering in time it needs. A prediction of no difference needs a smallest effect of interest, since a non-significant
  test cannot establish it. Prefer predictions on which this account and its best rival part ways, and name one or two
  as primary.

  Ask whether the researcher has already seen the results. An idea suggested by the data is exploratory and must be
  labelled so. For interpretive or purely descriptive work, write guiding propositions instead and explain why tests do
  not fit.
shape: |
  Numbered hypotheses (H1, H2, …), each with its reasoning and source, its status as primary, secondary or exploratory,
  and the observation that would count against it.
review:
  - A possible result would contradict each hypothesis.
  - Each prediction follows from the stated mechanism and bears on the research question.
  - Nothing learned from the data is dressed as a prior prediction.
