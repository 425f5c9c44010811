id: E1
title: { en: Synthesis plan, zh: 证据综合方案 }
purpose:
  en: Decide which studies can be combined, and how.
  zh: 确定哪些研究可以合并，以及如何合并。
needs: { any: [B1, B2] }
creates: [meta_analysis_plan.md]
gates: [Q1, Q4]
instructions: |
  Group the studies by comparison, outcome and time point, looking at their characteristics and not their results. For
  each group ask whether an average would mean anything to a practitioner. If not, plan a structured synthesis under
  SWiM, or a thematic synthesis for qualitative findings. Keep randomised and non-randomised evidence apart.

  Where pooling makes sense, fix the effect measure and its direction, and choose the model from what is assumed about
  the studies, never from a heterogeneity test. A sound default is random effects by REML with Hartung-Knapp intervals;
  note how poorly variance is estimated from fewer than five studies, and that rare events need other methods. Say how
  several outcomes, arms or reports from one sample will be handled.

  Name a few subgroups with an expected direction, allowing about ten studies for each moderator, and the sensitivity
  analyses. Mark whatever was not in the protocol. If the papers were not gathered systematically, say that the result
  describes only this collection.
shape: |
  A table of each synthesis with its studies, measure, method and reason; then rules for dependence, missing statistics,
  heterogeneity, reporting bias and certainty.
review:
  - Each decision to pool is argued from populations, interventions and measures.
  - No participant can be counted twice in one estimate.
