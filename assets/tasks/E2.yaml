id: E2
title: { en: Effect size table, zh: 效应量表 }
purpose:
  en: Collect the numbers needed to put each study's result on a common scale.
  zh: 收集把各项研究结果换算到同一尺度所需的数据。
needs: { all: [E1] }
creates: [effect_size_table.md]
gates: [Q2, Q4]
instructions: |
  Go back to the papers for the rawest figures available: means, standard deviations and group sizes; events and totals;
  a correlation and its n; or an adjusted estimate with its interval and covariates. Take the outcome and time point
  that the plan names, not the most striking.

  Watch for standard errors labelled as deviations, change scores mixed with final scores, medians, scales that run the
  other way, clusters analysed as individuals, and control groups shared between arms. An implausibly large effect is
  usually one of these.

  Keep reported values and derived ones in different columns. Name the conversion that each row needs (Hedges' g, log
  risk ratio, Fisher's z), and leave the computing to the analysis script unless you show the working. Do not estimate
  values from a graph or borrow a missing deviation unannounced; list what to ask the authors.
shape: |
  A row for each effect, with study, sample id, outcome, time, raw inputs, which direction is better, page or table,
  conversion and cautions; then the studies with no usable data.
review:
  - Every input matches the cited page, in the right arm.
  - Directions are aligned, and rows that share participants share a sample id.
