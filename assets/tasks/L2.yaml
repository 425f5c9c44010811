id: L2
title: { en: Map the rubric, zh: 解读评分标准 }
purpose:
  en: Translate the marking criteria into things your work must visibly do.
  zh: 把评分标准转化为作业中必须体现的具体内容。
needs: { all: [L1] }
creates: [assignment/rubric_map.md]
revises: [assignment/learning_outcomes.md]
gates: [Q1, Q3]
instructions: |
  For each criterion, set the top band's descriptor beside the one below and find the words that differ. Turn that
  difference into something a marker could point to in this assignment: "critical engagement" might mean weighing two
  named readings' evidence and saying which is stronger. Give a short example on another topic, so that it teaches
  without answering the question.

  Use the weights to suggest where effort should go, remembering that some criteria run through the whole piece. Link
  each learning outcome to the criterion that assesses it, and use any earlier feedback to pick the student's priority.
  If there is no rubric, derive working criteria from the assignment and label them unofficial.
shape: |
  One file, the rubric map. It has criterion, weight, quoted descriptor, what it looks like here and a self-check
  question. A second table pairs each stated outcome with where the work will show it. Write another file only if the
  brief asks for it, or to keep one that exists up to date.
review:
  - Criteria, weights and descriptors match the course's documents.
  - The advice is observable in a draft, and promises no grade.
