id: M7
title: { en: Viva preparation, zh: 答辩准备 }
purpose:
  en: Practise the questions that your dissertation is most likely to raise.
  zh: 针对学位论文最可能引出的问题进行答辩练习。
needs: { all: [M6] }
creates: [dissertation/defense_prep.md]
gates: [Q1, Q2]
instructions: |
  Find out the format: public or closed, with or without a talk, and how long. Help the candidate say what they found
  and why it matters in one minute and in five.

  Draw questions from this dissertation: each choice that had a serious alternative, the weakest inference, the
  surprising result, the closest rival work, their own share of joint work, and what they would now do differently. Use
  examiners' written reports first if there are any. Give each hard question the follow-up that a good examiner would
  ask next.

  Offer points and page references, not speeches to memorise. Show where to hold firm, and where to concede and explain
  what still stands. Where the text gives no reason for a choice, ask the candidate for the true one. Include how to say
  "I don't know" and reason aloud, and a list of errors to own up to.
shape: |
  The two summaries; about twenty questions by theme, with answer notes and locations; the five hardest with follow-ups;
  known errata; a plan for a mock viva.
review:
  - Most questions could be asked only of this dissertation.
  - Answer notes claim no more than the text shows, and invent no views for the examiners.
