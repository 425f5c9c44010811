id: C3_5
title: { en: Robustness plan, zh: 稳健性检验计划 }
purpose:
  en: Decide which checks would show that the main result is fragile.
  zh: 事先确定哪些检验能揭示主要结果是否脆弱。
needs: { all: [C3] }
creates: [design/robustness_plan.md]
revises: [design/method-diagnostic-report.md, design/validity-threat-matrix.md]
gates: [Q1, Q4]
instructions: |
  List the assumptions and arbitrary choices on which the primary analysis rests, and aim one check at each that
  matters. A check that could not embarrass the result is decoration.

  Fit the checks to the design: pre-trends and estimators for staggered adoption in difference-in-differences; bandwidth
  and sorting at the cut-off in regression discontinuity; weak-instrument inference for IV; overlap, balance and an
  E-value or similar bound for adjustment; tipping points for missing outcomes; seeds and shifted data for machine
  learning; negative cases for qualitative claims. Use a specification curve only over choices that are equally
  defensible and estimate the same thing.

  State beforehand how large a change in the estimate would alter the conclusion; crossing p = .05 is not such a change.
  Commit to reporting every check. If the project has a separate threat matrix or diagnostic report, add to it without
  dropping its entries.
shape: |
  One file, the plan: a ranked table of assumption, check, exact specification, worrying result and what the paper would
  then say; followed by the assumptions that no check can reach. Write another file only if the brief asks for it, or to
  keep one that exists up to date.
review:
  - Each check addresses a named threat and can be run on the planned data.
  - The plan reports no outcomes, and does not treat a passed check as proof.
