id: H3
title: { en: Mock peer review, zh: 模拟同行评审 }
purpose:
  en: Hear what a methodologist, a field expert and a sceptic might say before you submit.
  zh: 投稿前，先听听方法学专家、领域专家和持怀疑态度的审稿人可能怎么说。
needs: { all: [F3] }
creates: [revision/peer_review_simulation.md]
gates: [Q1, Q2, Q3]
instructions: |
  Three mock referees each read the whole manuscript, for the venue in the brief if one is named. A useful comment
  points to a passage, says why it matters to the conclusion, and asks for something that can be done. Judge the study
  that was attempted, not another one.

  Whoever merges the reports acts as handling editor. Check each criticism against the manuscript, and drop those that
  it already answers. Join duplicates, keep real disagreements visible, and rank by the damage to the main claim, not by
  how many referees noticed. Separate what rewriting can mend from what needs analysis or new data. State at the top
  that a model wrote all three reports.
shape: |
  An editor's summary with a recommendation and the five most valuable fixes; then each report, with the paper's claim
  in the referee's words, its strengths, and numbered major and minor comments.
review:
  - Each major comment is true of the manuscript, has a location and proposes a remedy.
  - The recommendation follows from the comments, with no invented referee names or odds of acceptance.
workers:
  - id: methodologist
    instructions: |
      Ask whether this design and analysis can support this conclusion. Examine sampling, measurement, confounding,
      missing data, dependence between observations, multiple testing and precision; for qualitative work, case
      selection, reflexivity and the path from data to themes. Check that the numbers agree with each other.
  - id: domain-expert
    instructions: |
      Ask what the field learns. Examine whether concepts are used as the field uses them, whether earlier work is
      fairly described, whether the size of the findings is plausible, and whether the implications follow. Describe
      missing literature by subject unless it is among the project's sources.
  - id: sceptic
    instructions: |
      Read as the second reviewer who doubts the headline. Build the simplest other explanation of the results, find the
      sentence that outruns its evidence furthest, and look for choices that could have been made after seeing the data.
      Say what would change your mind.
