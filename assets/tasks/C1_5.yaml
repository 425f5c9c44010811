id: C1_5
title: { en: Rival explanations, zh: 竞争性解释 }
purpose:
  en: List what else could produce your expected result, and how to tell the difference.
  zh: 列出还有哪些原因会产生预期结果，以及如何加以区分。
needs: { all: [C1] }
creates: [design/rival_hypotheses.md]
gates: [Q1]
instructions: |
  Suppose the study returns just what the researcher hopes, and their explanation is wrong. Tell the stories that could
  be true instead: reverse causation, a named common cause, selection into the sample, regression to the mean, a shared
  measurement method, participants guessing the aim, or another theory's mechanism. Keep the four to six that a
  knowledgeable critic would believe, each in its strongest form.

  For each, find an observation on which it and the favoured account disagree: timing, dose and response, a
  negative-control outcome, a group in which the mechanism cannot work, a deviant case. Say whether the present design
  collects it and what adding it would cost. Where nothing can separate them, write the weaker conclusion that the paper
  will have to settle for.
shape: |
  A table of rival, how it would work here, its prediction, the favoured account's prediction and the data needed; then
  design changes in order of value, and the rivals that will remain.
review:
  - Each proposed test could come out differently under the two accounts.
  - Confounders are named variables with a plausible direction of bias.
