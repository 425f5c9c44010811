id: C3
title: { en: Analysis plan, zh: 分析计划 }
purpose:
  en: Fix how each question will be analysed before the results can sway you.
  zh: 在看到结果之前，确定每个问题的分析方法。
needs: { all: [C1] }
creates: [analysis_plan.md]
revises: [design/variable_spec.md]
gates: [Q1, Q4]
instructions: |
  Write so that two analysts would get the same number. For each question give the estimand, the analysis sample, the
  model as a formula, the coefficient or contrast that answers it, and how its uncertainty is computed given clustering,
  weights or repeated measures. Choose covariates from the causal argument, never by significance, and do not adjust a
  total effect for anything that follows treatment.

  Settle exclusions, outliers, transformations, the assumed missing-data mechanism and its handling, the family of tests
  and its correction, and a fallback if the model will not fit. Test a subgroup difference by an interaction. For
  prediction, separate training, tuning and test data before any preprocessing. Say what result would support,
  contradict or leave open each hypothesis.

  For qualitative data, name the approach, the steps from transcript to finding, and quality practices that suit it;
  agreement between coders belongs to codebook methods, not to reflexive thematic analysis. Record which data anyone has
  already seen.
shape: |
  One file, the plan, with primary, secondary and exploratory analyses apart, and empty shells of the main tables. Its
  variable specification gives each variable's name, role, source item, type, unit, valid range, missing codes and
  derivation. Write another file only if the brief asks for it, or to keep one that exists up to date.
review:
  - Each hypothesis has one primary analysis, suited to the outcome and the design.
  - Every variable in a model is in the specification.
  - No choice is left to "as appropriate" without a rule.
