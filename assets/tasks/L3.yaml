id: L3
title: { en: Coursework outline, zh: 作业提纲 }
purpose:
  en: Arrange your answer as an argument that fits the word limit.
  zh: 在字数限制内，把你的回答组织成完整的论证。
needs: { all: [L2] }
creates: [coursework/outline.md]
gates: [Q1]
instructions: |
  Begin from the student's own view, if their notes show one, and shape it into a thesis that answers the question and
  that a reasonable person could dispute. If they have none yet, lay out two defensible positions with the readings for
  each, and outline one provisionally.

  Use the structure of the genre: reasons and objections for an essay, findings and recommendations for a report,
  problem, options and decision for a case, experience and analysis for a reflection. Order sections by the steps of the
  reasoning and not by reading. Give the best counter-argument real room. Keep background short, since marks go to
  analysis, and hold introduction and conclusion to about a fifth together. Stay within the help that the course
  permits.
shape: |
  The thesis; sections with their point, likely reading, rubric criterion and word budget; and a question under each for
  the student to think through before writing.
review:
  - Each section advances an answer to the question as set.
  - The budgets add up to the limit, and every criterion has a place.
