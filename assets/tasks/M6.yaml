id: M6
title: { en: Dissertation readiness, zh: 学位论文送审前检查 }
purpose:
  en: Read the dissertation as an examiner would, and check it against the regulations.
  zh: 以评阅人的眼光通读学位论文，并对照学校规定逐项检查。
needs: { all: [M2] }
creates: [dissertation/final_readiness.md]
gates: [Q1, Q2, Q3]
instructions: |
  Read in an examiner's order: abstract, introduction, conclusion, references, and then the chapters. Are the questions
  answered at the end those asked at the start? Is the contribution stated, shown, and enough for the degree's criteria?
  Are the methods defended and their limits understood? Has the literature chapter kept up with where the research went?

  Then check the formal requirements: front matter, abstracts in each required language, declarations of originality,
  co-authorship and AI use, ethics approval, permissions, anonymity for blind review, and length. Go through the open
  items of the feedback log.

  Sort what you find into what prevents submission, what would probably come back as corrections, and what is polish.
  Name any chapter that you did not read. Permission to submit belongs to the supervisor and the institution.
shape: |
  An overall assessment with reasons; evidence for each degree criterion; a table of formal requirements; and the three
  lists of actions with locations.
review:
  - The assessment rests on the chapters themselves and not on the plan for them.
  - Requirements that could not be checked are not counted as met, and no outcome is predicted.
