id: A5
title: { en: Venue analysis, zh: 投稿方向分析 }
purpose:
  en: Find the readership for the study early enough to design for it.
  zh: 尽早确定研究的读者群和投稿方向，以便据此设计研究。
needs: { all: [A1, A2] }
creates: [framing/venue_analysis.md]
gates: [Q1]
instructions: |
  Work out which scholarly conversation the contribution joins. Count where the closest works in the bibliography
  appeared, and add the venues that the researcher or their institution favours. Consider conferences where the field
  prizes them, and a Registered Report if data have not been collected.

  From papers of each venue that are in the project, infer what it expects: how much theory, what designs and sample
  sizes, what length. Turn these into decisions that are still open for this study, such as a second experiment,
  preregistration or shareable data.

  Metrics, indexing, fees and deadlines change every year. Give them only from a dated document that the researcher
  supplied; otherwise list them as things to look up.
shape: |
  A comparison of three to six venues by readership, evidence of fit, expectations and main risk; a first choice and a
  fallback; what to build into the study now; facts to verify.
review:
  - Fit is argued from the contribution and from papers that the venue has published.
  - No ranking, acceptance rate or fee rests on memory.
