id: H2_5
title: { en: Read the response as a reviewer, zh: 以审稿人视角检查回复 }
purpose:
  en: See your response letter as the reviewers will, before you send it.
  zh: 在发出回复信之前，先从审稿人的角度读一遍。
needs: { all: [H2] }
creates: [revision/reviewer_empathy_check.md]
gates: [Q3]
instructions: |
  Take each reviewer in turn: an unpaid colleague who has forgotten the paper and has half an hour. Read their original
  report, then only their part of the letter. Can they tell from the first sentence of each reply what was done? Was
  their real concern met, or an easier one beside it? Would they have to hunt through the manuscript, or through another
  reviewer's replies?

  Open the manuscript to see whether each promised change is there. Mark replies that blame the reader, appeal to
  authority, bury a refusal in thanks, or concede something that the authors had good reason to defend. Check that no
  two reviewers are promised incompatible things. Rewrite the weak replies, keeping the authors' position. Do not
  speculate about who a reviewer is or what their motives are.
shape: |
  For each comment: likely satisfied, doubtful or unsatisfied, with the reason and any better wording. The three replies
  most likely to cause another round come first.
review:
  - Judgements are made against the original reports, not the letter's paraphrase.
  - No rewritten reply promises work that has not been done.
