id: G3
title: { en: Consistency across sections, zh: 全文一致性核查 }
purpose:
  en: Find places where one part of the paper contradicts another.
  zh: 找出论文各部分之间相互矛盾之处。
needs: { all: [F4] }
revises: [manuscript/claims_evidence_map.md]
gates: [Q2, Q3]
instructions: |
  Follow each research question through abstract, introduction, methods, results, displays and conclusion. Look for a
  question never answered, a result with no method, a measure never reported, a primary outcome that changes, and a
  claim that grows from "associated" to "causes" on its way to the end. Compare with the registration if there is one.

  Then follow the numbers. Sample sizes should reconcile after exclusions, percentages with their counts, estimates with
  their intervals and p-values, and text with tables. Check that groups, variables and hypotheses keep their names, and
  that each cross-reference leads to the right display.

  Quote both sides of a conflict. Say which is right only if an analysis output settles it, and allow for rounding
  before calling something an error.
shape: |
  A section on consistency added to the claims map, with its existing rows kept: a grid of questions against sections,
  and the conflicts in order of seriousness, each with both locations.
review:
  - Each conflict is real when both passages are read in context.
  - Every research question and headline number was traced to the end.
