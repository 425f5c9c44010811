id: L6
title: { en: Feedback against the rubric, zh: 对照评分标准提修改建议 }
purpose:
  en: Get feedback on your draft, with the most valuable changes first.
  zh: 获得对初稿的反馈，并按重要程度排列修改建议。
needs: { any: [L5, L4] }
creates: [coursework/revision_plan.md]
gates: [Q2, Q3]
instructions: |
  Read the draft once as a marker would, and write down the answer that it seems to give. Then reduce each paragraph to
  a line, to expose repetition, detours and missing steps. If only a plan exists, assess the plan and say so.

  Criterion by criterion, quote a passage that shows the present level, and say what would lift it. Name what works, so
  that it is kept. Put answering the question before structure, structure before evidence, and evidence before
  sentences. Choose no more than five changes that fit the time left, and say what to cut to make room. Demonstrate a
  recurring fault once, and leave the other instances to the student. Do not predict a mark.
shape: |
  The argument as it reads now; strengths; a table by criterion; then ordered revisions, each with place, action, rough
  time and how to tell that it is done.
review:
  - Each comment is tied to a passage and to the rubric's wording.
  - The student could act on the plan without having the work rewritten for them.
