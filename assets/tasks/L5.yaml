id: L5
title: { en: Coursework draft, zh: 作业初稿 }
purpose:
  en: Develop your plan into a draft, as far as your course's rules allow.
  zh: 在课程规定允许的范围内，把计划发展为初稿。
needs: { any: [L3, L4] }
creates: [coursework/draft.md]
gates: [Q1, Q2]
addsReferences: true
instructions: |
  Check the course's rule on AI first. If it forbids generated text, or is unknown, write a scaffold: for each paragraph
  its purpose, the reading to use, and questions that lead the student to their own sentences. Say why you did so.

  Where drafting is allowed, build on the student's position and keep what they have written. Answer the question in the
  introduction. In each paragraph make a point, give the evidence, and spend most of the words on what it shows and how
  far it can be trusted. Conclude with a judgement that the body has earned. Use language that the student could explain
  aloud.

  Personal reflection, placements, interviews and laboratory readings can come only from the student, so leave prompts
  for them. End with a truthful note of the help given, for their declaration.
shape: |
  A draft or scaffold within the word limit, cited in the required style, with a reference list and the note on
  assistance.
review:
  - The kind of help given is one that the course's rule allows.
  - It argues an answer from the readings, and invents no experience or data.
