id: L1
title: { en: Understand the assignment, zh: 解读作业要求 }
purpose:
  en: Set out what the assignment asks for and what help is allowed.
  zh: 梳理作业的具体要求，以及允许使用哪些辅助。
creates: [assignment/brief.md]
gates: [Q1]
instructions: |
  Copy the set question word for word. Pick out its command words, its subject and its limits, and explain what each
  demands: "evaluate" wants a judgement against criteria, "compare" wants shared dimensions, and "to what extent" wants
  a position on a scale. Show how a student might write a good essay that answers a slightly different question.

  Record the genre, level, length and what counts towards it, deadline, citation style, required readings, file format
  and whether the work is individual. Quote the course's rule on AI assistance and say which later tasks it permits. If
  no rule was supplied, that is the first question for the tutor; do not take silence for permission. Keep what the
  documents require apart from what you infer.
shape: |
  One page: the question; what it means in plain words; a table of requirements with their sources; the AI rule;
  contradictions and questions for the tutor.
review:
  - Every part of a multi-part question is captured, in its original wording.
  - No deadline, limit or permission has been filled in from custom.
