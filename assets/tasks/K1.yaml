id: K1
title: { en: Plan a talk, zh: 学术报告构思 }
purpose:
  en: Decide what this audience should remember, and what to leave out.
  zh: 确定希望听众记住什么，以及哪些内容可以舍去。
needs: { any: [F3, F2] }
creates: [presentation/presentation_plan.md]
gates: [Q2]
instructions: |
  Establish the occasion, the listeners and the minutes, with questions counted separately. If the brief is silent,
  assume twelve minutes for neighbours in the discipline, and say so. Write the sentence that a listener should repeat
  to a colleague the next day.

  A talk is not the paper read in order. Open with a concrete puzzle, give the answer within two minutes, and support it
  with at most three pieces of evidence. Include just enough method to be believed, and the one limitation that matters.
  Cut the literature to the work being challenged. A job talk also needs the larger programme; a lab meeting needs the
  problem on which help is wanted.

  Budget nine tenths of the time, and mark what to drop when running late. Prepare short answers to the hardest likely
  questions.
shape: |
  Audience and aim; the message; a timed sequence with the evidence for each part; opening and closing lines; what is
  omitted; questions and the backup material they need.
review:
  - The timings fit the slot, and the main result comes early enough to survive an overrun.
  - The simplified message is still true to the paper.
